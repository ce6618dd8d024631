# Godot 3. It cannot read a pipe and prints floats with six decimals, so it uses files and bits:
#   game-math-lab conform -- godot3-server -s godot.gd "{requests}" "{replies}"
extends SceneTree

const UNSUPPORTED = "unsupported"
var a = []
var buffer = StreamPeerBuffer.new()


func _init():
	var paths = OS.get_cmdline_args()
	var requests = File.new()
	var replies = File.new()
	requests.open(paths[paths.size() - 2], File.READ)
	replies.open(paths[paths.size() - 1], File.WRITE)
	for line in requests.get_as_text().split("\n", false):
		var request = parse_json(line)
		a = from_bits(request.bits)
		var result = answer(request.op)
		var reply = {"id": int(request.id)}
		if result is String:
			reply.unsupported = true
		elif result == null:
			reply.result = null
		else:
			reply.bits = to_bits(flatten(result))
		replies.store_line(to_json(reply))
	replies.close()
	quit()


func answer(op):
	match op:
		"scalar.lerp": return lerp(a[0], a[1], a[2])
		"scalar.modulo": return fposmod(a[0], a[1])
		"tile.index": return tile() if a[1] == floor(a[1]) else UNSUPPORTED
		"angle.wrap": return wrapf(a[0], -PI, PI)
		"angle.lerp": return lerp_angle(a[0], a[1], a[2])
		"vec2.length": return v2(0).length()
		"vec2.normalize": return v2(0).normalized()
		"vec3.normalize": return v3(0).normalized()
		"vec2.dot": return v2(0).dot(v2(2))
		"vec2.cross": return v2(0).cross(v2(2))
		"vec3.cross": return v3(0).cross(v3(3))
		"vec2.project": return v2(0).project(v2(2))
		"vec3.project": return v3(0).project(v3(3))
		"vec2.reflect": return v2(0).bounce(v2(2))  # Godot's `reflect` is the negative of this.
		"vec2.rotate": return v2(0).rotated(a[2])
		"vec2.angle": return Vector3(a[0], a[1], 0).angle_to(Vector3(a[2], a[3], 0))
		"vec2.signed_angle": return v2(0).angle_to(v2(2))
		"mat4.inverse": return matrix().affine_inverse() if is_affine() else UNSUPPORTED
		"mat4.transform_point": return matrix().xform(v3(16)) if is_affine() else UNSUPPORTED
		"mat4.transform_direction": return matrix().basis.xform(v3(16))
		"quat.from_axis_angle": return Quat(v3(0), a[3])
		"quat.mul": return quat(0) * quat(4)
		"quat.rotate": return quat(0).xform(v3(4))
		"quat.slerp": return quat(0).slerp(quat(4), a[8])
		"aabb.overlaps": return int(rect(0).intersects(rect(4)))
		"segment.intersect": return Geometry.segment_intersects_segment_2d(v2(0), v2(2), v2(4), v2(6))
		"segment.distance":
			var ends = Geometry.get_closest_points_between_segments_2d(v2(0), v2(2), v2(4), v2(6))
			return ends[0].distance_to(ends[1])
		"scalar.sin": return sin(a[0])
		"scalar.cos": return cos(a[0])
		"scalar.acos": return acos(a[0])
		"scalar.sqrt": return sqrt(a[0])
		"scalar.exp": return exp(a[0])
		"scalar.pow": return pow(a[0], a[1])
		"scalar.atan2": return atan2(a[0], a[1])
		"mat4.mul": return matrix() * matrix(16) if is_affine() and is_affine(16) else UNSUPPORTED
		# `looking_at` places the camera in the world, and the view matrix is the inverse of that.
		"mat4.look_at": return Transform(Basis(), v3(0)).looking_at(v3(3), v3(6)).inverse()
		"mat4.compose": return Transform(Basis(quat(3)) * Basis().scaled(v3(7)), v3(0))
		"mat4.decompose":
			var m = matrix()
			return flatten(m.origin) + flatten(m.basis.get_rotation_quat()) + flatten(m.basis.get_scale())
		"quat.from_mat3": return Quat(Basis(v3(0), v3(3), v3(6)))
		# Godot's angles make Ry Rx Rz, which is Rz Ry Rx once Z, X and Y are renamed x, y and z.
		"quat.from_euler":
			var q = Quat(Vector3(a[1], a[2], a[0]))
			return [q.z, q.x, q.y, q.w]
		"quat.to_euler":
			var angles = Quat(a[1], a[2], a[0], a[3]).get_euler()
			return [angles.z, angles.x, angles.y]
		"ray.plane": return distance(Plane(v3(6), a[9]).intersects_ray(v3(0), v3(3)))
		"ray.triangle": return distance(Geometry.ray_intersects_triangle(v3(0), v3(3), v3(6), v3(9), v3(12)))
		"polygon.contains": return int(Geometry.is_point_in_polygon(v2(0), corners()))
	return UNSUPPORTED


func tile():
	var map = TileMap.new()
	map.cell_size = Vector2(a[1], a[1])
	var index = map.world_to_map(Vector2(a[0], 0)).x
	map.free()
	return index


func corners():
	var points = PoolVector2Array()
	for i in range(2, a.size(), 2):
		points.append(v2(i))
	return points


func v2(i): return Vector2(a[i], a[i + 1])
func v3(i): return Vector3(a[i], a[i + 1], a[i + 2])
func quat(i): return Quat(a[i], a[i + 1], a[i + 2], a[i + 3])
func rect(i): return Rect2(v2(i), v2(i + 2) - v2(i))
func matrix(i = 0): return Transform(v3(i), v3(i + 4), v3(i + 8), v3(i + 12))
func is_affine(i = 0): return a[i + 3] == 0 and a[i + 7] == 0 and a[i + 11] == 0 and a[i + 15] == 1
func distance(hit): return null if hit == null else v3(0).distance_to(hit)


func flatten(x):
	match typeof(x):
		TYPE_ARRAY: return x
		TYPE_VECTOR2: return [x.x, x.y]
		TYPE_VECTOR3: return [x.x, x.y, x.z]
		TYPE_QUAT: return [x.x, x.y, x.z, x.w]
		TYPE_TRANSFORM:
			var axes = flatten(x.basis.x) + [0] + flatten(x.basis.y) + [0] + flatten(x.basis.z) + [0]
			return axes + flatten(x.origin) + [1]
	return [x]


func from_bits(words):
	var numbers = []
	for word in words:
		buffer.seek(0)
		buffer.put_u32(int(word))
		buffer.seek(0)
		numbers.append(buffer.get_float())
	return numbers


func to_bits(numbers):
	var words = []
	for number in numbers:
		buffer.seek(0)
		buffer.put_float(number)
		buffer.seek(0)
		words.append(buffer.get_u32())
	return words
