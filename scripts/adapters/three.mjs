// three.js:  npm install three && game-math-lab conform -- node three.mjs
import { createInterface } from "node:readline";
import * as THREE from "three";

const { MathUtils } = THREE;
const v2 = (a, i) => new THREE.Vector2().fromArray(a, i);
const v3 = (a, i) => new THREE.Vector3().fromArray(a, i);
const lifted = (a, i, z = 0) => new THREE.Vector3(a[i], a[i + 1], z);
const quat = (a, i) => new THREE.Quaternion().fromArray(a, i);
const mat4 = (a) => new THREE.Matrix4().fromArray(a);
const box = (a, i) => new THREE.Box2(v2(a, i), v2(a, i + 2));
const line = (a, i) => new THREE.Line3(lifted(a, i), lifted(a, i + 2));

function cast(a, method, shape) {
  const ray = new THREE.Ray(lifted(a, 0), lifted(a, 2));
  return ray[method](shape, new THREE.Vector3())?.distanceTo(ray.origin) ?? null;
}

function cast3(a, method, ...shape) {
  const ray = new THREE.Ray(v3(a, 0), v3(a, 3));
  return ray[method](...shape, new THREE.Vector3())?.distanceTo(ray.origin) ?? null;
}

function decompose(a) {
  const parts = [new THREE.Vector3(), new THREE.Quaternion(), new THREE.Vector3()];
  mat4(a).decompose(...parts);
  return { toArray: () => parts.flatMap((part) => part.toArray()) };
}

const operations = {
  "scalar.lerp": (a) => MathUtils.lerp(...a),
  "scalar.damp": (a) => MathUtils.damp(...a),
  "scalar.modulo": (a) => MathUtils.euclideanModulo(...a),
  "vec2.length": (a) => v2(a, 0).length(),
  "vec2.normalize": (a) => v2(a, 0).normalize(),
  "vec3.normalize": (a) => v3(a, 0).normalize(),
  "vec2.dot": (a) => v2(a, 0).dot(v2(a, 2)),
  "vec2.cross": (a) => v2(a, 0).cross(v2(a, 2)),
  "vec3.cross": (a) => v3(a, 0).cross(v3(a, 3)),
  "vec2.project": (a) => new THREE.Vector2().copy(lifted(a, 0).projectOnVector(lifted(a, 2))),
  "vec3.project": (a) => v3(a, 0).projectOnVector(v3(a, 3)),
  "vec2.reflect": (a) => new THREE.Vector2().copy(lifted(a, 0).reflect(lifted(a, 2))),
  "vec2.rotate": (a) => v2(a, 0).rotateAround(new THREE.Vector2(), a[2]),
  "vec2.angle": (a) => v2(a, 0).angleTo(v2(a, 2)),
  "mat4.inverse": (a) => mat4(a).invert(),
  "mat4.transform_point": (a) => v3(a, 16).applyMatrix4(mat4(a)),
  // `transformDirection` would also normalise.
  "mat4.transform_direction": (a) => v3(a, 16).applyMatrix3(new THREE.Matrix3().setFromMatrix4(mat4(a))),
  "quat.from_axis_angle": (a) => new THREE.Quaternion().setFromAxisAngle(v3(a, 0), a[3]),
  "quat.from_to": (a) => new THREE.Quaternion().setFromUnitVectors(v3(a, 0), v3(a, 3)),
  "quat.mul": (a) => quat(a, 0).multiply(quat(a, 4)),
  "quat.rotate": (a) => v3(a, 4).applyQuaternion(quat(a, 0)),
  "quat.slerp": (a) => quat(a, 0).slerp(quat(a, 4), a[8]),
  "quat.angle_between": (a) => quat(a, 0).angleTo(quat(a, 4)),
  "aabb.overlaps": (a) => Number(box(a, 0).intersectsBox(box(a, 4))),
  "ray.aabb": (a) => cast(a, "intersectBox", new THREE.Box3(lifted(a, 4, -1), lifted(a, 6, 1))),
  "ray.circle": (a) => cast(a, "intersectSphere", new THREE.Sphere(lifted(a, 4), a[6])),
  "segment.distance": (a) => Math.sqrt(line(a, 0).distanceSqToLine3(line(a, 4))),
  "scalar.sin": (a) => Math.sin(...a),
  "scalar.cos": (a) => Math.cos(...a),
  "scalar.acos": (a) => Math.acos(...a),
  "scalar.sqrt": (a) => Math.sqrt(...a),
  "scalar.exp": (a) => Math.exp(...a),
  "scalar.pow": (a) => Math.pow(...a),
  "scalar.atan2": (a) => Math.atan2(...a),
  "mat4.mul": (a) => mat4(a).multiply(mat4(a.slice(16))),
  // `lookAt` turns the camera in the world, and the view matrix is the inverse of its place there.
  "mat4.look_at": (a) => new THREE.Matrix4().lookAt(v3(a, 0), v3(a, 3), v3(a, 6)).setPosition(v3(a, 0)).invert(),
  "mat4.perspective": (a) => new THREE.PerspectiveCamera(MathUtils.radToDeg(a[0]), ...a.slice(1)).projectionMatrix,
  "mat4.compose": (a) => new THREE.Matrix4().compose(v3(a, 0), quat(a, 3), v3(a, 7)),
  "mat4.decompose": decompose,
  "quat.from_mat3": (a) => new THREE.Quaternion().setFromRotationMatrix(new THREE.Matrix4().makeBasis(v3(a, 0), v3(a, 3), v3(a, 6))),
  "quat.from_euler": (a) => new THREE.Quaternion().setFromEuler(new THREE.Euler(...a, "ZYX")),
  "quat.to_euler": (a) => new THREE.Vector3().setFromEuler(new THREE.Euler().setFromQuaternion(quat(a, 0), "ZYX")),
  // A Plane is n·p + constant = 0.
  "ray.plane": (a) => cast3(a, "intersectPlane", new THREE.Plane(v3(a, 6), -a[9])),
  "ray.sphere": (a) => cast3(a, "intersectSphere", new THREE.Sphere(v3(a, 6), a[9])),
  "ray.triangle": (a) => cast3(a, "intersectTriangle", v3(a, 6), v3(a, 9), v3(a, 12), false),
  "ray.aabb3": (a) => cast3(a, "intersectBox", new THREE.Box3(v3(a, 6), v3(a, 9))),
};

function flatten(value) {
  const numbers = typeof value === "number" ? [value] : value?.toArray();
  // JSON.stringify would turn NaN and the infinities into null.
  return numbers?.map((number) => (Number.isFinite(number) ? number : String(number))) ?? null;
}

for await (const text of createInterface({ input: process.stdin })) {
  const { id, op, args } = JSON.parse(text);
  const reply = op in operations ? { result: flatten(operations[op](args)) } : { unsupported: true };
  console.log(JSON.stringify({ id, ...reply }));
}
