<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeSelector2D" inherits="Node2D">
	<brief_description>
		Selects [GrazePickable2D] units with the mouse or by touch.
	</brief_description>
	<description>
		Add one to a level. It serves every [GrazePickable2D] in its viewport, with any physics engine. Points and rectangles are in the viewport's coordinates, as in [member InputEventMouse.position], so cameras and [CanvasLayer]s need no code.
		A [b]click[/b] or a tap selects one unit, or nothing on the ground; with [kbd]Shift[/kbd] it toggles the unit. A [b]drag[/b] selects what its box meets, and a [b]double click[/b] every unit of that [member GrazePickable2D.kind] on the screen; with [kbd]Shift[/kbd] they add.
		A [Control] that stops the mouse blocks presses and hover. The selector marks no event as handled. Gestures and hover obey [member Node.process_mode].
		[b]Front first[/b] means a higher [member CanvasLayer.layer], then a higher z index, then a larger global Y of the unit, then later in the tree. See [member order] for Godot's own drawing order.
		If a viewport has several selectors, they share one selection, and only the first to enter the tree follows the pointer.
	</description>
	<methods>
		<method name="get_hovered" qualifiers="const">
			<return type="GrazePickable2D" />
			<description>Returns the unit under the pointer, or [code]null[/code]. It is refreshed at the end of each frame, so it follows moving units and cameras.</description>
		</method>
		<method name="get_selected_units" qualifiers="const">
			<return type="Node[]" />
			<description>Returns the parents of the selected pickables, each once.</description>
		</method>
		<method name="get_selection" qualifiers="const">
			<return type="GrazePickable2D[]" />
			<description>Returns the selected units, in the order that they were selected.</description>
		</method>
		<method name="pick" qualifiers="const">
			<return type="GrazePickable2D" />
			<param index="0" name="point" type="Vector2" />
			<description>Returns the front unit at [param point], or else the nearest within [member pick_radius], or [code]null[/code].</description>
		</method>
		<method name="pick_all" qualifiers="const">
			<return type="GrazePickable2D[]" />
			<param index="0" name="point" type="Vector2" />
			<description>Returns all units at [param point], front first.</description>
		</method>
		<method name="pick_rect" qualifiers="const">
			<return type="GrazePickable2D[]" />
			<param index="0" name="rect" type="Rect2" />
			<description>Returns all units that [param rect] meets, front first, whatever their [member GrazePickable2D.box_priority].</description>
		</method>
		<method name="set_selection">
			<return type="void" />
			<param index="0" name="pickables" type="Array" />
			<description>Replaces the selection. It skips pickables that were freed or are outside the tree, so a control group outlives its members. Logs an error and changes nothing unless every other item is a [GrazePickable2D] in this node's viewport.</description>
		</method>
	</methods>
	<members>
		<member name="box_color" type="Color" setter="set_box_color" getter="get_box_color" default="Color(0.4, 1, 0.5, 1)">
			The color of the box's edge. Its inside has a fifth of the opacity.
		</member>
		<member name="clicks_select" type="bool" setter="set_clicks_select" getter="is_clicks_select" default="true">
			If [code]false[/code], clicks and boxes are signalled but change no selection. Switch it off while the player places a building.
		</member>
		<member name="drag_threshold" type="float" setter="set_drag_threshold" getter="get_drag_threshold" default="6.0">
			How far the pointer must move, in viewport pixels, for a press to become a box.
		</member>
		<member name="input_enabled" type="bool" setter="set_input_enabled" getter="is_input_enabled" default="true">
			If [code]false[/code], there are no gestures and no hover. The methods still work.
		</member>
		<member name="order" type="int" setter="set_order" getter="get_order" enum="GrazeSelector2D.Order" default="0">
			Which of two units on one canvas layer and z index is in front.
		</member>
		<member name="pick_mask" type="int" setter="set_pick_mask" getter="get_pick_mask" default="1">
			Picks, gestures and hover find only units with one of these layers in their [member GrazePickable2D.pick_layer].
		</member>
		<member name="pick_radius" type="float" setter="set_pick_radius" getter="get_pick_radius" default="0.0">
			How far outside an outline, in viewport pixels, [method pick], clicks and hover still find it. Raise it for touch screens.
		</member>
	</members>
	<signals>
		<signal name="boxed">
			<param index="0" name="rect" type="Rect2" />
			<param index="1" name="event" type="InputEvent" />
			<description>Emitted when a box is released, after the selection has changed. [param rect] is in the viewport's coordinates, and its first corner has stayed on the ground while the camera moved. With [signal clicked], this serves a [GrazeCrowd2D] or a [GrazePicker].</description>
		</signal>
		<signal name="clicked">
			<param index="0" name="pickable" type="GrazePickable2D" />
			<param index="1" name="event" type="InputEvent" />
			<description>Emitted on the release of any mouse button but the wheel, or of a touch, unless it drew a box. The selection has changed already. [param pickable] is [code]null[/code] on the ground. [param event] is an [InputEventMouseButton] or an [InputEventScreenTouch].</description>
		</signal>
		<signal name="hovered_changed">
			<param index="0" name="pickable" type="GrazePickable2D" />
			<description>Emitted when another unit comes under the pointer. [param pickable] is [code]null[/code] for none.</description>
		</signal>
		<signal name="selection_changed">
			<description>Emitted once for each change of the selection. When units leave the tree, it comes at the end of the frame, once for them all.</description>
		</signal>
	</signals>
	<constants>
		<constant name="ORDER_BY_Y" value="0" enum="Order">
			The unit with the larger global Y, and then the later in the tree.
		</constant>
		<constant name="ORDER_AS_DRAWN" value="1" enum="Order">
			The one that Godot draws later: by tree order, nested y-sort, turned parents and [member CanvasItem.show_behind_parent].
		</constant>
	</constants>
</class>
