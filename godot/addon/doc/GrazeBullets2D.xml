<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeBullets2D" inherits="Node2D">
	<brief_description>
		Tens of thousands of projectiles or pickups, whose hits come in one signal.
	</brief_description>
	<description>
		Its bullets are circles with no node of their own. They are swept, so no speed passes through anything, and what one starts in is hit in its first step. They hit bodies, tile maps and the members of a [GrazeCrowd2D], but push nothing. Use one node for each kind of bullet.
		It needs the physics engine Graze2D. It advances in its space's step, and is part of [method Graze.space_save]. Positions are global, and the node's own transform is ignored.
		An id is above 0 and never reused, and [code]-1[/code] means none. Calls skip the ids of those that are gone, and lists of ids come in rising order. A value that is not finite logs an error and changes nothing.
	</description>
	<methods>
		<method name="clear">
			<return type="void" />
			<description>Removes all bullets.</description>
		</method>
		<method name="find_in_circle" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="center" type="Vector2" />
			<param index="1" name="radius" type="float" />
			<description>Returns the bullets whose circles meet this one.</description>
		</method>
		<method name="find_in_rect" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="rect" type="Rect2" />
			<description>Returns the bullets whose circles meet [param rect].</description>
		</method>
		<method name="find_touching" qualifiers="const">
			<return type="PackedInt64Array" />
			<param index="0" name="object" type="CollisionObject2D" />
			<param index="1" name="margin" type="float" default="1.0" />
			<description>Returns the bullets within [param margin] of the enabled shapes of [param object], whatever its layers. The object counts where its node is now.</description>
		</method>
		<method name="fire">
			<return type="int" />
			<param index="0" name="at" type="Vector2" />
			<param index="1" name="velocity" type="Vector2" />
			<description>Adds a bullet and returns its id. The node must have entered the tree.</description>
		</method>
		<method name="fire_many">
			<return type="PackedInt64Array" />
			<param index="0" name="positions" type="PackedVector2Array" />
			<param index="1" name="velocities" type="PackedVector2Array" />
			<description>Adds a bullet for each position and velocity, and returns their ids in that order. The arrays must be equally long.</description>
		</method>
		<method name="fire_ring">
			<return type="PackedInt64Array" />
			<param index="0" name="at" type="Vector2" />
			<param index="1" name="count" type="int" />
			<param index="2" name="speed" type="float" />
			<param index="3" name="angle" type="float" default="0.0" />
			<description>Fires [param count] bullets evenly all round, the first at [param angle] radians, and returns their ids.</description>
		</method>
		<method name="get_count" qualifiers="const">
			<return type="int" />
			<description>Returns the number of bullets.</description>
		</method>
		<method name="get_ids" qualifiers="const">
			<return type="PackedInt64Array" />
			<description>Returns the ids of all bullets.</description>
		</method>
		<method name="get_positions" qualifiers="const">
			<return type="PackedVector2Array" />
			<description>Returns all positions, in the order of [method get_ids].</description>
		</method>
		<method name="has" qualifiers="const">
			<return type="bool" />
			<param index="0" name="id" type="int" />
			<description>Returns [code]true[/code] if the bullet still exists.</description>
		</method>
		<method name="position_of" qualifiers="const">
			<return type="Vector2" />
			<param index="0" name="id" type="int" />
			<description>Returns the bullet's position, or [code](0, 0)[/code] if it is gone.</description>
		</method>
		<method name="remove">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<description>Removes these bullets.</description>
		</method>
		<method name="set_color">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="color" type="Color" />
			<description>Tints these bullets. They start white.</description>
		</method>
		<method name="set_row">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="row" type="int" />
			<description>Has these bullets play a row of [member texture]. They start on row 0, and a row past the last shows the last.</description>
		</method>
		<method name="set_velocities">
			<return type="void" />
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="velocities" type="PackedVector2Array" />
			<description>Gives each bullet a new velocity. The arrays must be equally long.</description>
		</method>
	</methods>
	<members>
		<member name="acceleration" type="float" setter="set_acceleration" getter="get_acceleration" default="0.0">
			Along the flight, in pixels a second squared. A negative one stops a bullet, and does not turn it round.
		</member>
		<member name="bounces" type="int" setter="set_bounces" getter="get_bounces" default="0">
			A [StaticBody2D], an [AnimatableBody2D] or a tile reflects a bullet this many times, and then ends it. Each is a hit that uses no [member pierce].
		</member>
		<member name="collide_with_areas" type="bool" setter="set_collide_with_areas" getter="is_collide_with_areas" default="false">
			If [code]true[/code], bullets also hit the monitorable areas of [member collision_mask], such as hurtboxes.
		</member>
		<member name="collision_mask" type="int" setter="set_collision_mask" getter="get_collision_mask" default="1">
			The bodies and crowds that bullets hit. Leave out the shooter's layer.
		</member>
		<member name="frames_per_second" type="float" setter="set_frames_per_second" getter="get_frames_per_second" default="0.0">
			How fast each bullet plays its row of [member texture], in a loop.
		</member>
		<member name="gravity" type="Vector2" setter="set_gravity" getter="get_gravity" default="Vector2(0, 0)">
			In pixels a second squared. The project's gravity and that of areas do not apply.
		</member>
		<member name="hframes" type="int" setter="set_hframes" getter="get_hframes" default="1">
			The columns of [member texture]: the frames of one animation.
		</member>
		<member name="homing_range" type="float" setter="set_homing_range" getter="get_homing_range" default="0.0">
			Within this distance of [member target], a bullet flies straight at it and does not age. Outside it, the bullet has its own velocity again.
		</member>
		<member name="homing_speed" type="float" setter="set_homing_speed" getter="get_homing_speed" default="0.0">
			In pixels a second, within [member homing_range].
		</member>
		<member name="lifetime" type="float" setter="set_lifetime" getter="get_lifetime" default="2.0">
			In seconds. 0 is for ever.
		</member>
		<member name="offset" type="Vector2" setter="set_offset" getter="get_offset" default="Vector2(0, 0)">
			From a bullet's position to the middle of its picture.
		</member>
		<member name="pierce" type="int" setter="set_pierce" getter="get_pierce" default="1">
			A bullet ends with this many hits. It hits each object or member once, nearest first.
		</member>
		<member name="radius" type="float" setter="set_radius" getter="get_radius" default="4.0">
			Of each bullet's circle.
		</member>
		<member name="target" type="Node2D" setter="set_target" getter="get_target">
			What bullets within [member homing_range] fly at, such as a player who draws in pickups.
		</member>
		<member name="texture" type="Texture2D" setter="set_texture" getter="get_texture">
			A sprite sheet that points right. Each bullet turns to its flight. Without one they are discs.
		</member>
		<member name="turn_speed" type="float" setter="set_turn_speed" getter="get_turn_speed" default="0.0">
			How fast the flight turns clockwise, in radians a second.
		</member>
		<member name="vframes" type="int" setter="set_vframes" getter="get_vframes" default="1">
			The rows of [member texture]: one for each animation. See [method set_row].
		</member>
	</members>
	<signals>
		<signal name="hit">
			<param index="0" name="ids" type="PackedInt64Array" />
			<param index="1" name="positions" type="PackedVector2Array" />
			<param index="2" name="normals" type="PackedVector2Array" />
			<param index="3" name="colliders" type="Array" />
			<param index="4" name="members" type="PackedInt64Array" />
			<description>Emitted at most once a step, with an entry in each array for each hit: the bullet, its centre then, the normal towards it, the node that was hit, and the member or [code]-1[/code]. For a member, the node is its crowd. For an object that has no node or has been freed, it is [code]null[/code]. A bullet's hits come in the order of its flight. The handler may fire, remove or free anything.</description>
		</signal>
	</signals>
</class>
