<?xml version="1.0" encoding="UTF-8" ?>
<class name="Graze" inherits="Object">
	<brief_description>
		What the Graze2D physics engine adds to [PhysicsServer2D].
	</brief_description>
	<description>
		Explains why two objects do not collide, finds overlaps with no wait for a step, sweeps fast areas, casts rays and moves objects in batches, and steps, saves and restores a space.
		These methods need [code]Graze2D[/code] in [member ProjectSettings.physics/2d/physics_engine]. With another engine, and for a bad argument, each logs an error, changes nothing and returns an empty value.
		They see what the server has been told. A node that moved in this frame needs [method CanvasItem.force_update_transform] first, and a kinematic body stays where it is until the next step.
	</description>
	<methods>
		<method name="area_get_overlaps" qualifiers="const">
			<return type="RID[]" />
			<param index="0" name="area" type="RID" />
			<description>
				Returns the bodies and areas that [param area] detects now, each once, whether it is monitoring or not. No step is needed, and signals are unaffected.
			</description>
		</method>
		<method name="area_set_continuous">
			<return type="void" />
			<param index="0" name="area" type="RID" />
			<param index="1" name="enabled" type="bool" />
			<description>
				Sweeps [param area] in a straight line from where it was at the last step, so that a fast bullet misses nothing. What it crosses enters in that step, nearest first, and exits in the next unless it still overlaps. Entering a space sweeps nothing.
			</description>
		</method>
		<method name="explain" qualifiers="const">
			<return type="Dictionary" />
			<param index="0" name="a" type="RID" />
			<param index="1" name="b" type="RID" />
			<description>
				Tells why two bodies or areas do or do not collide, by the rules that the step uses. It changes nothing. [GrazeOverlay2D] shows the same for two objects that you click.
				[code]text[/code]: sentences with the names of the nodes and layers, and what to change.
				[code]overlapping[/code]: whether their enabled shapes meet now, whatever the filters.
				[code]a_scans_b[/code], [code]b_scans_a[/code]: whether, on meeting, the first detects the second or is stopped by it.
				[code]reasons[/code]: a [PackedStringArray] of every obstacle in either direction, in any order. They are [code]different_spaces[/code], [code]exception[/code], [code]body_cannot_scan_area[/code] and [code]both_static[/code]; and [code]a_has_no_shapes[/code], [code]a_mask_misses_b[/code], [code]a_not_monitoring[/code] and [code]a_not_monitorable[/code], each also with [code]a[/code] and [code]b[/code] swapped.
			</description>
		</method>
		<method name="get_positions" qualifiers="const">
			<return type="PackedVector2Array" />
			<param index="0" name="objects" type="RID[]" />
			<description>
				Returns the origin of each body or area.
			</description>
		</method>
		<method name="intersect_rays" qualifiers="const">
			<return type="Dictionary" />
			<param index="0" name="space" type="RID" />
			<param index="1" name="from" type="PackedVector2Array" />
			<param index="2" name="to" type="PackedVector2Array" />
			<param index="3" name="mask" type="int" default="4294967295" />
			<param index="4" name="collide_with_areas" type="bool" default="false" />
			<description>
				Casts many rays against bodies, and with [param collide_with_areas] against areas too, as [method PhysicsDirectSpaceState2D.intersect_ray] casts one. [param from] and [param to] must be equally long.
				The result holds five arrays with an entry for each ray: [code]position[/code], [code]normal[/code], [code]collider_id[/code], [code]shape[/code] and [code]rid[/code]. All but the last are packed. A miss has the shape [code]-1[/code], the ray's end as its position, and zero for the rest.
			</description>
		</method>
		<method name="joint_get_force" qualifiers="const">
			<return type="Vector2" />
			<param index="0" name="joint" type="RID" />
			<description>
				The force on the joint's second body in the last step that simulated it, in mass × px/s². Motors and limits count, and a sleeping joint keeps its value. It works for Godot's joints too: pass [method Joint2D.get_rid]. For a pin that was made through [PhysicsServer2D] with a single body, it is the force on the world.
			</description>
		</method>
		<method name="joint_get_torque" qualifiers="const">
			<return type="float" />
			<param index="0" name="joint" type="RID" />
			<description>
				The torque on the joint's second body about its anchor, in the same step as [method joint_get_force].
			</description>
		</method>
		<method name="joint_is_enabled" qualifiers="const">
			<return type="bool" />
			<param index="0" name="joint" type="RID" />
			<description>
				Whether the joint holds. It is [code]false[/code] once the joint has broken.
			</description>
		</method>
		<method name="joint_set_break_force">
			<return type="void" />
			<param index="0" name="joint" type="RID" />
			<param index="1" name="force" type="float" />
			<param index="2" name="torque" type="float" default="inf" />
			<description>
				A step in which the joint's load is above [param force] or [param torque] disables it, and sends [signal joint_broke].
			</description>
		</method>
		<method name="joint_set_enabled">
			<return type="void" />
			<param index="0" name="joint" type="RID" />
			<param index="1" name="enabled" type="bool" />
			<description>
				A disabled joint holds nothing, and its bodies collide again. A restore or a rewind puts this back.
			</description>
		</method>
		<method name="joint_set_max_motor_torque">
			<return type="void" />
			<param index="0" name="joint" type="RID" />
			<param index="1" name="torque" type="float" />
			<description>
				Makes a pin joint's motor drive to its target speed with at most this torque, and stall under a greater load.
			</description>
		</method>
		<method name="set_positions">
			<return type="void" />
			<param index="0" name="objects" type="RID[]" />
			<param index="1" name="positions" type="PackedVector2Array" />
			<description>
				Gives each body or area a new origin, as setting its transform in [PhysicsServer2D] would. The arrays must be equally long.
			</description>
		</method>
		<method name="set_velocities">
			<return type="void" />
			<param index="0" name="bodies" type="RID[]" />
			<param index="1" name="velocities" type="PackedVector2Array" />
			<description>Gives each body a linear velocity, as [method PhysicsServer2D.body_set_state] would. The arrays must be equally long.</description>
		</method>
		<method name="space_get_impacts">
			<return type="Dictionary" />
			<param index="0" name="space" type="RID" />
			<param index="1" name="min_impulse" type="float" />
			<description>
				The contacts of rigid bodies that began in the last step with an impulse above [param min_impulse], one entry for each pair of bodies. No contact monitor is needed. The first call switches the recording on, and finds nothing.
				The dictionary holds packed arrays of equal length: [code]position[/code], [code]normal[/code] (from A to B), [code]impulse[/code], the [code]speed[/code] of approach, and the instance ids [code]a_id[/code] and [code]b_id[/code].
			</description>
		</method>
		<method name="space_hash" qualifiers="const">
			<return type="int" />
			<param index="0" name="space" type="RID" />
			<description>
				Returns a hash of the simulated state. The same calls in the same order give the same hash on every run and platform, so peers in a network can compare it.
			</description>
		</method>
		<method name="space_restore">
			<return type="int" enum="Error" />
			<param index="0" name="space" type="RID" />
			<param index="1" name="snapshot" type="GrazeSnapshot" />
			<description>
				Brings back the poses, velocities, sleep, contacts, joint state and overlaps in [param snapshot]. Objects made since stay as they are, and objects freed since stay freed.
				Before it returns, [RigidBody2D] nodes, and [AnimatableBody2D] nodes with [member AnimatableBody2D.sync_to_physics], are synced, and areas get the exits and entries that make their lists true. The sync calls [method RigidBody2D._integrate_forces], but what that does to the motion of restored bodies is ignored.
				[GrazeRollback] puts back the other nodes too.
				Returns [constant ERR_INVALID_PARAMETER] for [code]null[/code], another space's snapshot or a space that a [GrazeRollback] keeps, and [constant ERR_BUSY] inside a physics signal or off the main thread.
			</description>
		</method>
		<method name="space_save" qualifiers="const">
			<return type="GrazeSnapshot" />
			<param index="0" name="space" type="RID" />
			<description>
				Returns the state of [param space], for [method space_restore].
			</description>
		</method>
		<method name="space_step">
			<return type="void" />
			<param index="0" name="space" type="RID" />
			<param index="1" name="delta" type="float" />
			<description>
				Advances [param space] by [param delta] seconds, whether it is active or not. It first takes the moves that nodes have not sent yet. Nodes are synced and signals are sent before it returns. To keep Godot from stepping the space too, switch it off with [method PhysicsServer2D.space_set_active].
				It is refused inside a physics signal, off the main thread, and for a space that a [GrazeRollback] keeps.
			</description>
		</method>
	</methods>
	<signals>
		<signal name="joint_broke">
			<param index="0" name="joint" type="RID" />
			<description>The load on [param joint] passed what [method joint_set_break_force] allows, and it is now disabled.</description>
		</signal>
	</signals>
</class>
