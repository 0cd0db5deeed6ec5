<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazePicker" inherits="RefCounted">
	<brief_description>
		Finds the units under a point, a box or a lasso, for armies that have no nodes.
	</brief_description>
	<description>
		A unit is an id of your choice, a transform and an outline. Many units can share one outline. For units that are nodes, use [GrazePickable2D] and [GrazeSelector2D].
		[codeblock]
		var picker := GrazePicker.new()
		var outline := picker.add_outline([Vector2(-8, 0), Vector2(0, -24), Vector2(8, 0)])
		picker.add_unit(7, outline, Vector2(100, 100))
		print(picker.pick(Vector2(100, 90))) # Prints 7
		[/codeblock]
		A point is inside an outline if a ray from it crosses the outline an odd number of times. A rectangle owns its left and top edges, but not its right and bottom ones.
		[b]Front first[/b] means a higher z index, then a larger Y of the unit's origin, then the unit added first.
		Queries see the latest edit, and find the units whose layer shares a bit with the mask. A query that is not finite finds nothing. An edit with an unknown id or a value that is not finite logs an error and changes nothing.
		It works with any physics engine, and while the game is paused. Queries may run on several threads at once, but not during an edit.
	</description>
	<methods>
		<method name="add_outline">
			<return type="int" />
			<param index="0" name="polygon" type="PackedVector2Array" />
			<param index="1" name="more_rings" type="Array" default="[]" />
			<description>Returns the number of a new outline, in the coordinates of a unit. A ring may be concave, cross itself and wind either way. [param more_rings] holds a [PackedVector2Array] for each hole or island. Logs an error and returns [code]-1[/code] if a ring has under 3 vertices or one that is not finite.</description>
		</method>
		<method name="add_unit">
			<return type="bool" />
			<param index="0" name="id" type="int" />
			<param index="1" name="outline" type="int" />
			<param index="2" name="position" type="Vector2" />
			<description>Adds a unit on layer 1 with z index 0. Logs an error and returns [code]false[/code] if [param id] is [code]-1[/code] or in use, [param outline] is unknown or [param position] is not finite.</description>
		</method>
		<method name="clear">
			<return type="void" />
			<description>Removes every unit, and keeps the outlines.</description>
		</method>
		<method name="get_ids" qualifiers="const">
			<return type="PackedInt64Array" />
			<description>Returns all ids, in the order that [method set_positions] and [method set_from_multimesh] use.</description>
		</method>
		<method name="has_unit" qualifiers="const">
			<return type="bool" />
			<param index="0" name="id" type="int" />
			<description>Returns [code]true[/code] if there is a unit with this [param id].</description>
		</method>
		<method name="pick" qualifiers="const">
			<return type="int" />
			<param index="0" name="point" type="Vector2" />
			<param index="1" name="mask" type="int" default="4294967295" />
			<param index="2" name="radius" type="float" default="0.0" />
			<description>Returns the front unit that holds [param point]. Failing that, returns the one whose outline is nearest within [param radius], which helps on touch screens. Returns [code]-1[/code] for none.</description>
		</method>
		<method name="pick_all" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="point" type="Vector2" />
			<param index="1" name="mask" type="int" default="4294967295" />
			<description>Returns all units that hold [param point], front first.</description>
		</method>
		<method name="pick_many" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="points" type="PackedVector2Array" />
			<param index="1" name="mask" type="int" default="4294967295" />
			<description>Returns what [method pick] would for each of [param points], faster than a loop.</description>
		</method>
		<method name="pick_polygon" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="polygon" type="PackedVector2Array" />
			<param index="1" name="mask" type="int" default="4294967295" />
			<description>Returns all units whose inside meets [param polygon], front first. It may be a concave lasso.</description>
		</method>
		<method name="pick_rect" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="rect" type="Rect2" />
			<param index="1" name="mask" type="int" default="4294967295" />
			<description>Returns all units whose inside meets [param rect], front first. Its size may be negative.</description>
		</method>
		<method name="remove_outline">
			<return type="void" />
			<param index="0" name="outline" type="int" />
			<description>Retires the number [param outline]. Units that have the outline keep it, and its memory is freed with the last of them.</description>
		</method>
		<method name="remove_unit">
			<return type="void" />
			<param index="0" name="id" type="int" />
			<description>Removes a unit. The last unit takes its place in [method get_ids].</description>
		</method>
		<method name="set_from_multimesh">
			<return type="void" />
			<param index="0" name="multimesh" type="MultiMesh" />
			<description>Sets all transforms from [member MultiMesh.buffer], in the order of [method get_ids]. The [MultiMesh] must use [constant MultiMesh.TRANSFORM_2D], and its [member MultiMesh.instance_count] or [member MultiMesh.visible_instance_count] must equal the number of units.</description>
		</method>
		<method name="set_positions">
			<return type="void" />
			<param index="0" name="positions" type="PackedVector2Array" />
			<description>Moves all units at once, in the order of [method get_ids]. There must be one position for each.</description>
		</method>
		<method name="set_unit_layer">
			<return type="void" />
			<param index="0" name="id" type="int" />
			<param index="1" name="layer" type="int" />
			<description>Sets a unit's 32 layer bits. [code]0[/code] hides it from every query.</description>
		</method>
		<method name="set_unit_outline">
			<return type="void" />
			<param index="0" name="id" type="int" />
			<param index="1" name="outline" type="int" />
			<description>Gives a unit another outline from [method add_outline].</description>
		</method>
		<method name="set_unit_position">
			<return type="void" />
			<param index="0" name="id" type="int" />
			<param index="1" name="position" type="Vector2" />
			<description>Moves a unit, keeping its rotation, scale and skew.</description>
		</method>
		<method name="set_unit_transform">
			<return type="void" />
			<param index="0" name="id" type="int" />
			<param index="1" name="transform" type="Transform2D" />
			<description>Gives a unit any transform. A unit that is scaled to nothing is never found.</description>
		</method>
		<method name="set_unit_z_index">
			<return type="void" />
			<param index="0" name="id" type="int" />
			<param index="1" name="z_index" type="int" />
			<description>Puts a unit in front of those with a lower [param z_index].</description>
		</method>
	</methods>
</class>
