// GLM:  c++ -std=c++17 glm.cpp -o glm && game-math-lab conform -- ./glm
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/ext.hpp>
#include <glm/glm.hpp>
#include <glm/gtx/exterior_product.hpp>
#include <glm/gtx/matrix_decompose.hpp>

#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

static std::string list(const float* numbers, int count) {
    std::ostringstream text;
    text.precision(9);  // Enough for any float. `conform` reads a bare nan or inf.
    for (int i = 0; i < count; i++) text << (i ? "," : "\"result\":[") << numbers[i];
    return text.str() + "]";
}

static const std::string NO_ANSWER = "\"result\":null";

static std::string result(float x) { return list(&x, 1); }
static std::string result(glm::quat q) { return list(glm::value_ptr(glm::vec4(q.x, q.y, q.z, q.w)), 4); }
template <class T> static std::string result(T x) { return list(glm::value_ptr(x), sizeof x / sizeof(float)); }

static std::string answer(const std::string& op, const std::vector<float>& a) {
    using namespace glm;
    auto v2 = [&](int i) { return vec2(a[i], a[i + 1]); };
    auto v3 = [&](int i) { return vec3(a[i], a[i + 1], a[i + 2]); };
    auto q = [&](int i) { return quat(a[i + 3], a[i], a[i + 1], a[i + 2]); };  // w comes first
    auto m = [&](int i = 0) { return make_mat4(&a[i]); };
    float distance = 0;
    auto cast = [&](bool hit) { return hit ? result(distance) : NO_ANSWER; };

    if (op == "scalar.lerp") return result(mix(a[0], a[1], a[2]));
    if (op == "scalar.modulo") return result(mod(a[0], a[1]));
    if (op == "vec2.length") return result(length(v2(0)));
    if (op == "vec2.normalize") return result(normalize(v2(0)));
    if (op == "vec3.normalize") return result(normalize(v3(0)));
    if (op == "vec2.dot") return result(dot(v2(0), v2(2)));
    if (op == "vec2.cross") return result(cross(v2(0), v2(2)));
    if (op == "vec3.cross") return result(cross(v3(0), v3(3)));
    if (op == "vec2.project") return result(proj(v2(0), v2(2)));
    if (op == "vec3.project") return result(proj(v3(0), v3(3)));
    if (op == "vec2.reflect") return result(reflect(v2(0), v2(2)));
    if (op == "vec2.rotate") return result(rotate(v2(0), a[2]));
    // GLM's manual asks for unit vectors in both of these.
    if (op == "vec2.angle") return result(angle(normalize(v2(0)), normalize(v2(2))));
    if (op == "vec2.signed_angle") return result(orientedAngle(normalize(v2(0)), normalize(v2(2))));
    if (op == "mat4.inverse") return result(inverse(m()));
    if (op == "mat4.transform_point") return result(vec3(m() * vec4(v3(16), 1)));
    if (op == "mat4.transform_direction") return result(vec3(m() * vec4(v3(16), 0)));
    if (op == "quat.from_axis_angle") return result(angleAxis(a[3], v3(0)));
    if (op == "quat.from_to") return result(rotation(v3(0), v3(3)));
    if (op == "quat.mul") return result(q(0) * q(4));
    if (op == "quat.rotate") return result(q(0) * v3(4));
    if (op == "quat.slerp") return result(slerp(q(0), q(4), a[8]));
    if (op == "ray.circle") return cast(intersectRaySphere(v2(0), v2(2), v2(4), a[6] * a[6], distance));
    if (op == "scalar.sin") return result(glm::sin(a[0]));
    if (op == "scalar.cos") return result(glm::cos(a[0]));
    if (op == "scalar.acos") return result(glm::acos(a[0]));
    if (op == "scalar.sqrt") return result(glm::sqrt(a[0]));
    if (op == "scalar.exp") return result(glm::exp(a[0]));
    if (op == "scalar.pow") return result(glm::pow(a[0], a[1]));
    if (op == "scalar.atan2") return result(glm::atan(a[0], a[1]));
    if (op == "mat4.mul") return result(m() * m(16));
    if (op == "mat4.look_at") return result(lookAt(v3(0), v3(3), v3(6)));
    if (op == "mat4.perspective") return result(perspective(a[0], a[1], a[2], a[3]));
    if (op == "mat4.compose") return result(translate(v3(0)) * mat4_cast(q(3)) * scale(v3(7)));
    if (op == "mat4.decompose") {
        vec3 t, s, skew;
        quat r;
        vec4 projection;
        if (!decompose(m(), s, r, t, skew, projection)) return NO_ANSWER;
        const float parts[] = {t.x, t.y, t.z, r.x, r.y, r.z, r.w, s.x, s.y, s.z};
        return list(parts, 10);
    }
    if (op == "quat.from_mat3") return result(quat_cast(make_mat3(a.data())));
    if (op == "quat.from_euler") return result(quat(v3(0)));
    if (op == "quat.to_euler") return result(eulerAngles(q(0)));
    // GLM takes a point of the plane in place of d.
    if (op == "ray.plane") return cast(intersectRayPlane(v3(0), v3(3), v3(6) * a[9] / length2(v3(6)), v3(6), distance));
    if (op == "ray.sphere") return cast(intersectRaySphere(v3(0), v3(3), v3(6), a[9] * a[9], distance));
    if (op == "ray.triangle") {
        vec2 weights;
        return cast(intersectRayTriangle(v3(0), v3(3), v3(6), v3(9), v3(12), weights, distance));
    }
    return "\"unsupported\":true";
}

int main() {
    // A request's keys always come in this order, with no spaces, so scanf is parser enough.
    for (std::string line; std::getline(std::cin, line);) {
        int id = 0, used = 0;
        char op[64];
        if (std::sscanf(line.c_str(), "{\"id\":%d,\"op\":\"%63[^\"]\",\"args\":%n", &id, op, &used) != 2) return 1;
        std::istringstream rest(line.substr(used));
        std::vector<float> args;
        char mark = 0;
        for (double arg = 0; rest >> mark && mark != ']' && rest >> arg;) args.push_back(float(arg));
        std::cout << "{\"id\":" << id << "," << answer(op, args) << "}" << std::endl;
    }
}
