<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazePickable2D" inherits="Node2D">
	<brief_description>
		Lets a [GrazeSelector2D] hover over, click and select its parent.
	</brief_description>
	<description>
		Add it as a child of a unit, and give it an outline: set [member sprite] to use a sprite's opaque pixels, or draw a [member polygon]. To show the selection with no code, connect [signal selected_changed] to a marker's [code]set_visible[/code].
		It is not picked while hidden or outside the tree. On leaving the tree it leaves the selection and the hover.
		In the editor's 2D view, [b]Draw Outline[/b] starts a new polygon: click to add points, and click the first or press [kbd]Enter[/kbd] to close it. Then drag a point to move it, drag an edge to add one, and right-click one to delete it. [b]Debug &gt; Visible Collision Shapes[/b] shows the outlines in a running game.
	</description>
	<methods>
		<method name="get_unit" qualifiers="const">
			<return type="Node" />
			<description>Returns the parent.</description>
		</method>
		<method name="is_hovered" qualifiers="const">
			<return type="bool" />
			<description>Returns [code]true[/code] if this is the front unit under the pointer.</description>
		</method>
	</methods>
	<members>
		<member name="box_priority" type="int" setter="set_box_priority" getter="get_box_priority" default="0">
			Of the units that a box meets, only those with the highest priority are selected. Give buildings a lower one than soldiers.
		</member>
		<member name="kind" type="StringName" setter="set_kind" getter="get_kind" default="&amp;&quot;&quot;">
			A double click selects every unit of the same kind on the screen. If it is empty, a double click is a click.
		</member>
		<member name="pick_layer" type="int" setter="set_pick_layer" getter="get_pick_layer" default="1">
			A selector finds this unit if its [member GrazeSelector2D.pick_mask] has one of these layers. They are separate from physics layers, though the inspector shows the same names.
		</member>
		<member name="polygon" type="PackedVector2Array" setter="set_polygon" getter="get_polygon" default="PackedVector2Array()">
			The outline, in this node's coordinates. It may be concave. If it is empty, the outline is the pixels of [member sprite] that are at least half opaque. A vertex that is not finite is refused with an error.
		</member>
		<member name="selectable" type="bool" setter="set_selectable" getter="is_selectable" default="true">
			If [code]false[/code], as for an enemy, it is hovered, picked and clicked, but no gesture selects it. A click on it leaves the selection alone, and its [member box_priority] does not count.
		</member>
		<member name="selected" type="bool" setter="set_selected" getter="is_selected" default="false">
			Whether it is in the selection. Writing it adds or removes this unit alone. It is not saved with the scene.
		</member>
		<member name="sprite" type="NodePath" setter="set_sprite" getter="get_sprite" default="NodePath(&quot;&quot;)">
			A [Node2D] in the same viewport. With no [member polygon], the outline is every visible [Sprite2D] and [AnimatedSprite2D] at or under it, each at its own z index. Their transforms, textures, frames, regions, offsets and flips count; shaders and [member CanvasItem.modulate] do not. With a polygon, this node gives only the visibility and the z index.
		</member>
	</members>
	<signals>
		<signal name="hovered_changed">
			<param index="0" name="hovered" type="bool" />
			<description>Emitted when [method is_hovered] changes.</description>
		</signal>
		<signal name="selected_changed">
			<param index="0" name="selected" type="bool" />
			<description>Emitted when [member selected] changes.</description>
		</signal>
	</signals>
</class>
