extends Node2D


func why_no_hit() -> String:
	var answer := Graze.explain($Player/Sword.get_rid(), $Goblin.get_rid())
	return "" if answer.a_scans_b else answer.text
