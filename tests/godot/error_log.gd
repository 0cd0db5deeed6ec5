## Collects the errors and warnings that Godot logs, on any thread, while it is added with OS.add_logger.
extends Logger

var _seen: Array[String] = []
var _mutex := Mutex.new()


func _log_error(_function: String, _file: String, _line: int, code: String, rationale: String,
		_notify: bool, _type: int, _traces: Array[ScriptBacktrace]) -> void:
	_mutex.lock()
	_seen.append(code + rationale)
	_mutex.unlock()


## What has been logged since the last call.
func take() -> String:
	_mutex.lock()
	var text := "\n".join(_seen)
	_seen.clear()
	_mutex.unlock()
	return text
