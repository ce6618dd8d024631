// .NET System.Numerics:  dotnet build -o bin && game-math-lab conform -- dotnet bin/Adapter.dll
using System.Numerics;
using System.Runtime.InteropServices;
using System.Text.Json;

while (Console.ReadLine() is string line)
{
    var request = JsonDocument.Parse(line).RootElement;
    var id = request.GetProperty("id").GetInt32();
    var result = Answer(request.GetProperty("op").GetString()!, request.GetProperty("args").Deserialize<float[]>()!);
    // Bits, because the serialiser refuses NaN.
    Console.WriteLine(JsonSerializer.Serialize<object>(result switch
    {
        null => new { id, result },
        [] => new { id, unsupported = true },
        _ => new { id, bits = result.Select(BitConverter.SingleToUInt32Bits) },
    }));
}

static float[] Flat<T>(T value) where T : struct => MemoryMarshal.Cast<T, float>(new[] { value }.AsSpan()).ToArray();

static float[]? Perspective(float[] a)
{
    try { return Flat(Matrix4x4.CreatePerspectiveFieldOfView(a[0], a[1], a[2], a[3])); }
    catch (ArgumentOutOfRangeException) { return null; }
}

// Null is no answer, and an empty list is an operation that the library does not have.
static float[]? Answer(string op, float[] a)
{
    Vector2 V2(int i) => new(a.AsSpan(i));
    Vector3 V3(int i) => new(a.AsSpan(i));
    Quaternion Q(int i) => new(V3(i), a[i + 3]);
    // Row vectors in row-major order lie in memory as column vectors in column-major order do.
    Matrix4x4 M(int i = 0) => MemoryMarshal.Cast<float, Matrix4x4>(a.AsSpan(i))[0];
    Matrix4x4 Basis() => new(a[0], a[1], a[2], 0, a[3], a[4], a[5], 0, a[6], a[7], a[8], 0, 0, 0, 0, 1);
    // Yaw, pitch and roll make Ry·Rx·Rz, which is Rz·Ry·Rx once Z, X and Y are renamed x, y and z.
    float[] Renamed(Quaternion q) => [q.Z, q.X, q.Y, q.W];

    return op switch
    {
        "scalar.lerp" => Flat(float.Lerp(a[0], a[1], a[2])),
        "vec2.length" => Flat(V2(0).Length()),
        "vec2.normalize" => Flat(Vector2.Normalize(V2(0))),
        "vec3.normalize" => Flat(Vector3.Normalize(V3(0))),
        "vec2.dot" => Flat(Vector2.Dot(V2(0), V2(2))),
        "vec2.cross" => Flat(Vector2.Cross(V2(0), V2(2))),
        "vec3.cross" => Flat(Vector3.Cross(V3(0), V3(3))),
        "vec2.reflect" => Flat(Vector2.Reflect(V2(0), V2(2))),
        "vec2.rotate" => Flat(Vector2.Transform(V2(0), Matrix3x2.CreateRotation(a[2]))),
        "mat4.inverse" => Matrix4x4.Invert(M(), out var inverse) ? Flat(inverse) : null,
        "mat4.transform_point" => Flat(Vector3.Transform(V3(16), M())),
        "mat4.transform_direction" => Flat(Vector3.TransformNormal(V3(16), M())),
        "quat.from_axis_angle" => Flat(Quaternion.CreateFromAxisAngle(V3(0), a[3])),
        "quat.mul" => Flat(Q(0) * Q(4)),
        "quat.rotate" => Flat(Vector3.Transform(V3(4), Q(0))),
        "quat.slerp" => Flat(Quaternion.Slerp(Q(0), Q(4), a[8])),
        "scalar.sin" => Flat(MathF.Sin(a[0])),
        "scalar.cos" => Flat(MathF.Cos(a[0])),
        "scalar.acos" => Flat(MathF.Acos(a[0])),
        "scalar.sqrt" => Flat(MathF.Sqrt(a[0])),
        "scalar.exp" => Flat(MathF.Exp(a[0])),
        "scalar.pow" => Flat(MathF.Pow(a[0], a[1])),
        "scalar.atan2" => Flat(MathF.Atan2(a[0], a[1])),
        // With row vectors, the factor that applies first is on the left.
        "mat4.mul" => Flat(M(16) * M()),
        "mat4.look_at" => Flat(Matrix4x4.CreateLookAt(V3(0), V3(3), V3(6))),
        "mat4.perspective" => Perspective(a),
        "mat4.compose" => Flat(Matrix4x4.CreateScale(V3(7)) * Matrix4x4.CreateFromQuaternion(Q(3)) * Matrix4x4.CreateTranslation(V3(0))),
        "mat4.decompose" => Matrix4x4.Decompose(M(), out var s, out var q, out var t) ? [.. Flat(t), .. Flat(q), .. Flat(s)] : null,
        "quat.from_mat3" => Flat(Quaternion.CreateFromRotationMatrix(Basis())),
        "quat.from_euler" => Renamed(Quaternion.CreateFromYawPitchRoll(a[2], a[1], a[0])),
        _ => [],
    };
}
