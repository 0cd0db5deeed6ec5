<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeCrowd2D" inherits="Node2D">
	<brief_description>
		Tens of thousands of walkers that keep apart and find their way round the level.
	</brief_description>
	<description>
		Its members are circles with no node of their own. They chase [member target] until they get an order, slide along the bodies of [member collision_mask], and are drawn in one batch. Bodies and areas do not feel them: use [method find_touching]. Health and teams stay in your script, by id.
		It needs the physics engine Graze2D. It advances in its space's step, and is part of [method Graze.space_save]. Positions are global, and the node's own transform is ignored.
		An id is above 0 and never reused, and [code]-1[/code] means none. Calls skip the ids of those that are gone, and lists of ids come in rising order. A value that is not finite logs an error and changes nothing.
	</description>
	<methods>
		<method name="chase">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<description>Ends these members' orders, so that they chase [member target] again.</description>
		</method>
		<method name="clear">
			<return type="void" />
			<description>Removes all members.</description>
		</method>
		<method name="find_in_circle" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="center" type="Vector2" />
			<param index="1" name="radius" type="float" />
			<description>Returns the members whose circles meet this one.</description>
		</method>
		<method name="find_in_rect" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="rect" type="Rect2" />
			<description>Returns the members whose circles meet [param rect].</description>
		</method>
		<method name="find_nearest" qualifiers="const">
			<return type="int" />
			<param index="0" name="point" type="Vector2" />
			<param index="1" name="radius" type="float" />
			<description>Returns the member whose centre is nearest and within [param radius], or [code]-1[/code]. A tie goes to the lower id.</description>
		</method>
		<method name="find_nearest_many" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="points" type="PackedVector2Array" />
			<param index="1" name="radius" type="float" />
			<param index="2" name="blockers" type="int" default="0" />
			<description>Returns [method find_nearest] for each point, in their order. It skips members whose centre is hidden by a body on one of the layers [param blockers].</description>
		</method>
		<method name="find_touching" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="object" type="CollisionObject2D" />
			<param index="1" name="margin" type="float" default="1.0" />
			<description>Returns the members within [param margin] of the enabled shapes of [param object], whatever its layers. The object counts where its node is now.</description>
		</method>
		<method name="get_count" qualifiers="const">
			<return type="int" />
			<description>Returns the number of members.</description>
		</method>
		<method name="get_ids" qualifiers="const">
			<return type="PackedInt64Array" />
			<description>Returns the ids of all members.</description>
		</method>
		<method name="get_positions" qualifiers="const">
			<return type="PackedVector2Array" />
			<description>Returns all positions, in the order of [method get_ids].</description>
		</method>
		<method name="has" qualifiers="const">
			<return type="bool" />
			<param index="0" name="id" type="int" />
			<description>Returns [code]true[/code] if the member still exists.</description>
		</method>
		<method name="id_of" qualifiers="const">
			<return type="int" />
			<param index="0" name="node" type="Node2D" />
			<description>Returns the member that moves [param node], or [code]-1[/code].</description>
		</method>
		<method name="node_of" qualifiers="const">
			<return type="Node2D" />
			<param index="0" name="id" type="int" />
			<description>Returns the node that the member moves, or [code]null[/code].</description>
		</method>
		<method name="pick" qualifiers="const">
			<return type="int" />
			<param index="0" name="point" type="Vector2" />
			<description>Returns the front member whose [member outline] holds [param point], or [code]-1[/code]. The front one has the larger Y.</description>
		</method>
		<method name="pick_rect" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="rect" type="Rect2" />
			<description>Returns the members whose [member outline] meets [param rect], front first.</description>
		</method>
		<method name="position_of" qualifiers="const">
			<return type="Vector2" />
			<param index="0" name="id" type="int" />
			<description>Returns the member's position, or [code](0, 0)[/code] if it is gone.</description>
		</method>
		<method name="push">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="from" type="Vector2" />
			<param index="2" name="speed" type="float" />
			<description>Knocks these members away from a point. The push fades in half a second, over a quarter of [param speed] in pixels.</description>
		</method>
		<method name="remove">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<description>Removes these members. Their nodes stay where they are.</description>
		</method>
		<method name="send">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="point" type="Vector2" />
			<description>Orders these members to walk to [param point]. See [signal arrived].</description>
		</method>
		<method name="set_color">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="color" type="Color" />
			<description>Tints these members. They start white.</description>
		</method>
		<method name="set_row">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="row" type="int" />
			<description>Has these members play a row of [member texture]. They start on row 0, and a row past the last shows the last.</description>
		</method>
		<method name="set_velocities">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="velocities" type="PackedVector2Array" />
			<description>Orders each member to walk at a velocity of its own, until its next order. The arrays must be equally long.</description>
		</method>
		<method name="spawn">
			<return type="int" />
			<param index="0" name="at" type="Vector2" />
			<param index="1" name="node" type="Node2D" default="null" />
			<description>Adds a member and returns its id. The crowd must have entered the tree. With a [param node], the member moves that and is not drawn, and freeing the node removes the member.</description>
		</method>
		<method name="spawn_many">
			<return type="PackedInt64Array" />
			<param index="0" name="positions" type="PackedVector2Array" />
			<description>Adds a member at each position, and returns their ids in that order.</description>
		</method>
		<method name="stop">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<description>Orders these members to stand. They make way for those that walk.</description>
		</method>
	</methods>
	<members>
		<member name="collision_layer" type="int" setter="set_collision_layer" getter="get_collision_layer" default="1">
			The layers on which bullets and crowds meet these members.
		</member>
		<member name="collision_mask" type="int" setter="set_collision_mask" getter="get_collision_mask" default="1">
			The bodies that stop members, and the crowds that they give way to. Include this crowd's own layer, or its members walk through each other.
		</member>
		<member name="frames_per_second" type="float" setter="set_frames_per_second" getter="get_frames_per_second" default="0.0">
			How fast each member plays its row of [member texture], in a loop.
		</member>
		<member name="hframes" type="int" setter="set_hframes" getter="get_hframes" default="1">
			The columns of [member texture]: the frames of one animation.
		</member>
		<member name="offset" type="Vector2" setter="set_offset" getter="get_offset" default="Vector2(0, 0)">
			From a member's position to the middle of its picture.
		</member>
		<member name="outline" type="PackedVector2Array" setter="set_outline" getter="get_outline" default="PackedVector2Array()">
			What [method pick] and [method pick_rect] test, around each member's position. It may be concave, and is not flipped. With fewer than 3 vertices they test the circle.
		</member>
		<member name="path_cell" type="float" setter="set_path_cell" getter="get_path_cell" default="32.0">
			Members find their way round the static bodies and tiles of [member collision_mask] on a grid of this size, which follows edits of the level. Make it no wider than the narrowest passage. With 0 they walk straight.
		</member>
		<member name="radius" type="float" setter="set_radius" getter="get_radius" default="8.0">
			Of each member's circle.
		</member>
		<member name="speed" type="float" setter="set_speed" getter="get_speed" default="80.0">
			In pixels a second, for members that chase or are sent.
		</member>
		<member name="target" type="Node2D" setter="set_target" getter="get_target">
			What members with no order chase. Without one they stand.
		</member>
		<member name="texture" type="Texture2D" setter="set_texture" getter="get_texture">
			A sprite sheet that faces right. Members are drawn in order of Y, and flip to face their way. Without one they are discs.
		</member>
		<member name="vframes" type="int" setter="set_vframes" getter="get_vframes" default="1">
			The rows of [member texture]: one for each animation. See [method set_row].
		</member>
		<member name="weight" type="float" setter="set_weight" getter="get_weight" default="1.0">
			Of two crowds that give way to each other, the lighter gives more.
		</member>
	</members>
	<signals>
		<signal name="arrived">
			<param index="0" name="ids" type="PackedInt64Array" />
			<description>Emitted at most once a step, with the members that have reached the point of their [method send], or have gathered round it and touch one of the same order that has. They then stand. For a point inside a body, they arrive where the wall stops them.</description>
		</signal>
	</signals>
</class>
