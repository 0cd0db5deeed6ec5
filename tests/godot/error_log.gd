## Collects the errors and warnings that Godot logs, on any thread. A test fails on any that it does not take.
extends Logger

var _messages: Array[String] = []
var _script_errors: Array[String] = []
var _mutex := Mutex.new()


func _log_error(_function: String, file: String, line: int, code: String, rationale: String,
		_notify: bool, type: int, _traces: Array[ScriptBacktrace]) -> void:
	_mutex.lock()
	if type == ERROR_TYPE_SCRIPT:
		_script_errors.append("script error at %s:%d: %s" % [file.get_file(), line, code])
	else:
		_messages.append(code + rationale)
	_mutex.unlock()


## Removes and returns what has been logged so far, a message to a line; with `part`, only the messages that hold it.
func take(part := "") -> String:
	_mutex.lock()
	var wanted := func(message: String) -> bool: return part.is_empty() or part in message
	var taken := _messages.filter(wanted)
	_messages = _messages.filter(func(message: String) -> bool: return not wanted.call(message))
	_mutex.unlock()
	return "\n".join(taken)


## For the runner alone. A script error aborts the test method silently, so no test may expect one.
func take_script_errors() -> Array[String]:
	_mutex.lock()
	var taken := _script_errors
	_script_errors = []
	_mutex.unlock()
	return taken
