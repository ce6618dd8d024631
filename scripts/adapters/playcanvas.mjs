// PlayCanvas:  npm install playcanvas && game-math-lab conform -- node playcanvas.mjs
import { createInterface } from "node:readline";
import { BoundingBox, BoundingSphere, Mat4, Plane, Quat, Ray, Tri, Vec2, Vec3, math } from "playcanvas";

/** @typedef {number | Vec2 | Vec3 | Quat | Mat4} Part */

const { DEG_TO_RAD, RAD_TO_DEG } = math;

/**
 * Null is no answer, and undefined is an operation that the engine does not have.
 * @param {string} op
 * @param {number[]} a
 * @returns {Part | Part[] | null | undefined}
 */
function answer(op, a) {
  const v2 = (i = 0) => new Vec2().fromArray(a, i);
  const v3 = (i = 0) => new Vec3().fromArray(a, i);
  const lifted = (i = 0, z = 0) => new Vec3(a[i], a[i + 1], z);
  const quat = (i = 0) => new Quat().fromArray(a, i);
  const mat4 = (i = 0) => new Mat4().set(a.slice(i, i + 16));
  const basis = () => new Mat4().set([...a.slice(0, 3), 0, ...a.slice(3, 6), 0, ...a.slice(6), 0, 0, 0, 0, 1]);
  const flatBox = (i = 0) => box(lifted(i, -1), lifted(i + 2, 1));

  switch (op) {
    case "scalar.lerp": return math.lerp(a[0], a[1], a[2]);
    case "angle.lerp": return math.lerpAngle(a[0] * RAD_TO_DEG, a[1] * RAD_TO_DEG, a[2]) * DEG_TO_RAD;
    case "vec2.length": return v2().length();
    case "vec2.normalize": return v2().normalize();
    case "vec3.normalize": return v3().normalize();
    case "vec2.dot": return v2().dot(v2(2));
    case "vec2.cross": return v2().cross(v2(2));
    case "vec3.cross": return new Vec3().cross(v3(), v3(3));
    case "vec2.project": return lifted().project(lifted(2)).toArray().slice(0, 2);
    case "vec3.project": return v3().project(v3(3));
    // Vec2 measures its angles clockwise.
    case "vec2.rotate": return v2().rotate(-a[2] * RAD_TO_DEG);
    case "vec2.signed_angle": return -v2().angleTo(v2(2)) * DEG_TO_RAD;
    case "mat4.inverse": return mat4().invert();
    case "mat4.transform_point": return mat4().transformPoint(v3(16));
    case "mat4.transform_direction": return mat4().transformVector(v3(16));
    case "quat.from_axis_angle": return new Quat().setFromAxisAngle(v3(), a[3] * RAD_TO_DEG);
    case "quat.from_to": return new Quat().setFromDirections(v3(), v3(3));
    case "quat.mul": return quat().mul(quat(4));
    case "quat.rotate": return quat().transformVector(v3(4));
    case "quat.slerp": return new Quat().slerp(quat(), quat(4), a[8]);
    case "aabb.overlaps": return Number(flatBox().intersectsBoundingBox(flatBox(4)));
    case "ray.aabb": return cast(lifted(), lifted(2), flatBox(4));
    case "ray.circle": return cast(lifted(), lifted(2), new BoundingSphere(lifted(4), a[6]));
    case "scalar.sin": return Math.sin(a[0]);
    case "scalar.cos": return Math.cos(a[0]);
    case "scalar.acos": return Math.acos(a[0]);
    case "scalar.sqrt": return Math.sqrt(a[0]);
    case "scalar.exp": return Math.exp(a[0]);
    case "scalar.pow": return Math.pow(a[0], a[1]);
    case "scalar.atan2": return Math.atan2(a[0], a[1]);
    case "mat4.mul": return mat4().mul(mat4(16));
    // `setLookAt` places the camera in the world, and the view matrix is the inverse of that.
    case "mat4.look_at": return new Mat4().setLookAt(v3(), v3(3), v3(6)).invert();
    case "mat4.perspective": return new Mat4().setPerspective(a[0] * RAD_TO_DEG, a[1], a[2], a[3]);
    case "mat4.compose": return new Mat4().setTRS(v3(), quat(3), v3(7));
    // The engine's glTF loader splits a matrix in the same way.
    case "mat4.decompose": return [mat4().getTranslation(), new Quat().setFromMat4(mat4()), mat4().getScale().mul(new Vec3(mat4().scaleSign, 1, 1))];
    case "quat.from_mat3": return new Quat().setFromMat4(basis());
    case "quat.from_euler": return new Quat().setFromEulerAngles(v3().mulScalar(RAD_TO_DEG));
    case "quat.to_euler": return quat().getEulerAngles().mulScalar(DEG_TO_RAD);
    // A Plane is n·p + distance = 0.
    case "ray.plane": return cast(v3(), v3(3), new Plane(v3(6), -a[9]));
    case "ray.sphere": return cast(v3(), v3(3), new BoundingSphere(v3(6), a[9]));
    case "ray.triangle": return cast(v3(), v3(3), new Tri(v3(6), v3(9), v3(12)));
    case "ray.aabb3": return cast(v3(), v3(3), box(v3(6), v3(9)));
    default: return undefined;
  }
}

/**
 * @param {Vec3} min
 * @param {Vec3} max
 */
function box(min, max) {
  const made = new BoundingBox();
  made.setMinMax(min, max);
  return made;
}

/**
 * @param {Vec3} origin
 * @param {Vec3} direction
 * @param {Plane | BoundingSphere | Tri | BoundingBox} shape
 */
function cast(origin, direction, shape) {
  const point = new Vec3();
  return shape.intersectsRay(new Ray(origin, direction), point) ? point.distance(origin) : null;
}

/** @param {Part} part */
function flatten(part) {
  const numbers = typeof part === "number" ? [part] : part instanceof Mat4 ? [...part.data] : part.toArray();
  // JSON.stringify would turn NaN and the infinities into null.
  return numbers.map((number) => (Number.isFinite(number) ? number : String(number)));
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, op, args } = JSON.parse(line);
  const parts = answer(op, args);
  const reply = parts === undefined ? { unsupported: true } : { result: parts === null ? null : [parts].flat().flatMap(flatten) };
  console.log(JSON.stringify({ id, ...reply }));
}
