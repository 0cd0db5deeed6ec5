## Base of the cases of GrazeRollback that go beyond its contract's own.
extends "res://case.gd"

const Arena := preload("res://arena.gd")
const TICK := 1.0 / 60.0


func add_rollback(parent: Node = self) -> GrazeRollback:
	return named(GrazeRollback.new(), "Rollback", parent)


func named(node: Node, title: String, parent: Node = self) -> Node:
	node.name = title
	parent.add_child(node)
	return node


## A node in a space of its own.
func add_world(root: Node = Node2D.new()) -> Node:
	var viewport := SubViewport.new()
	add_child(viewport)
	return named(root, "Game", viewport)


func add_arena(backwards := false) -> Arena:
	var arena: Arena = add_world(Arena.new())
	arena.build(backwards)
	return arena


func run(rollback: GrazeRollback, count: int) -> void:
	for i in count:
		rollback.step(TICK)


## The first entry in which two pictures differ, or "".
func difference(actual: Dictionary, expected: Dictionary) -> String:
	for key: String in expected.merged(actual).keys().filter(func(it: String) -> bool: return it != "hash") + ["hash"]:
		if actual.get(key) != expected.get(key):
			return "%s at tick %d: %s, not %s" % [key, expected.tick, actual.get(key), expected.get(key)]
	return ""
