## Each class that scripts can name has a page of help, and the page and the class have the same members.
extends "res://case.gd"

## Registered as internal, which ClassDB does not tell scripts.
const HIDDEN := [
	"GrazeExportGuard", "GrazeExportGuardPlugin", "GrazeGestures", "GrazeOutlineEditor", "GrazeOverlayView",
	"GrazeSettingTooltips",
]


func test_every_class_and_member_has_help() -> void:
	var classes := Array(ClassDB.get_class_list()).filter(_is_ours)
	check("GrazePicker" in classes, "the classes: %s" % [classes])
	for type: String in classes:
		var path := "res://addons/graze/doc/%s.xml" % type
		check(FileAccess.file_exists(path), type + " has no page")
		if FileAccess.file_exists(path):
			var described := _described(path)
			var registered := _registered(type)
			check_eq(registered.filter(func(m: String) -> bool: return m not in described), [], type + " lacks help for")
			check_eq(described.filter(func(m: String) -> bool: return m not in registered), [], type + " does not have")


## The physics server's own classes add nothing to their parents, whose pages describe them.
func _is_ours(type: String) -> bool:
	return type.begins_with("Graze") and type not in HIDDEN and not ClassDB.get_parent_class(type).ends_with("Extension")


func _registered(type: String) -> Array:
	var members := ["brief_description", "description"]
	var accessors := []
	for property in ClassDB.class_get_property_list(type, true):
		members.append("member " + property.name)
		accessors += [ClassDB.class_get_property_getter(type, property.name), ClassDB.class_get_property_setter(type, property.name)]
	var callables := {method = ClassDB.class_get_method_list(type, true), "signal" = ClassDB.class_get_signal_list(type, true)}
	for kind: String in callables:
		for method: Dictionary in callables[kind]:
			if StringName(method.name) not in accessors:
				members.append(" ".join([kind, method.name] + method.args.map(func(a: Dictionary) -> String: return a.name)))
	for constant in ClassDB.class_get_integer_constant_list(type, true):
		members.append("constant " + constant)
	return members


## The entries that have some text, named as `_registered` names them.
func _described(path: String) -> Array:
	var members := []
	var current := ""
	var xml := XMLParser.new()
	xml.open(path)
	while xml.read() == OK:
		if xml.get_node_type() == XMLParser.NODE_TEXT and current and xml.get_node_data().strip_edges():
			members.append(current)
			current = ""
		elif xml.get_node_type() == XMLParser.NODE_ELEMENT:
			var tag := xml.get_node_name()
			if tag in ["method", "member", "signal", "constant"]:
				current = tag + " " + xml.get_named_attribute_value("name")
			elif tag == "param":
				current += " " + xml.get_named_attribute_value("name")
			elif tag.ends_with("description") and " " not in current:
				current = tag
	return members
