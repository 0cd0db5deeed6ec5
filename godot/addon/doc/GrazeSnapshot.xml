<?xml version="1.0" encoding="UTF-8" ?>
<class name="GrazeSnapshot" inherits="RefCounted">
	<brief_description>
		The state of a physics space at one moment.
	</brief_description>
	<description>
		Made by [method Graze.space_save] and given to [method Graze.space_restore], any number of times. It never changes, belongs to the space that it was taken of, and lives in memory. For a file or a peer, see [method GrazeRollback.to_bytes].
	</description>
</class>
