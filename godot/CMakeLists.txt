# The Godot add-on. The target graze_addon assembles its folder at GRAZE_ADDON_DIR.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
find_program(GRAZE_GODOT NAMES godot godot4 DOC "The Godot editor whose interface the add-on is built against")
if(NOT GRAZE_GODOT)
  message(FATAL_ERROR "The add-on needs the editor of Godot 4.5 or later to build: set GRAZE_GODOT to its binary")
endif()
find_program(graze_godot_path NAMES "${GRAZE_GODOT}" NO_CACHE REQUIRED NO_CMAKE_FIND_ROOT_PATH)
set(GRAZE_ADDON_DIR "${PROJECT_BINARY_DIR}/addons/graze" CACHE PATH "Where the add-on's folder is assembled")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.hpp)
file(GLOB help_pages CONFIGURE_DEPENDS addon/doc/*.xml)
file(GLOB generator CONFIGURE_DEPENDS binding/generator/*.py binding/pinned_api.txt)

set(dump "${CMAKE_CURRENT_BINARY_DIR}/dump")
file(MAKE_DIRECTORY "${dump}")
add_custom_command(
  OUTPUT "${dump}/extension_api.json" "${dump}/gdextension_interface.h"
  COMMAND "${graze_godot_path}" --headless --quiet --dump-gdextension-interface --dump-extension-api
  DEPENDS "${graze_godot_path}"
  WORKING_DIRECTORY "${dump}"
  COMMENT "Asking Godot for its interface"
  VERBATIM)

# Headers whose text is unchanged keep their times, so a stamp stands for the run.
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
set(generated_headers "${generated}/build.hpp" "${generated}/help.hpp" "${generated}/physics.hpp")
foreach(source IN LISTS sources)
  file(RELATIVE_PATH path "${CMAKE_CURRENT_SOURCE_DIR}" "${source}")
  if(path MATCHES "^([^/]+)/")
    list(APPEND generated_headers "${generated}/${CMAKE_MATCH_1}/engine.hpp")
  endif()
endforeach()
list(REMOVE_DUPLICATES generated_headers)
add_custom_command(
  OUTPUT "${generated}/stamp"
  BYPRODUCTS ${generated_headers}
  COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/binding/generator/generate.py"
          "${dump}/extension_api.json" "${CMAKE_CURRENT_SOURCE_DIR}" "${generated}"
  COMMAND "${CMAKE_COMMAND}" -E touch "${generated}/stamp"
  DEPENDS "${dump}/extension_api.json" ${generator} ${sources} ${headers} ${help_pages}
  COMMENT "Generating the bindings"
  VERBATIM)
add_custom_target(graze_bindings DEPENDS "${generated}/stamp")

include(Module.cmake)
graze_add_module(graze_godot ${sources})
graze_configure_target(graze_godot)
add_dependencies(graze_godot graze_bindings)
target_include_directories(graze_godot PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/src")
target_include_directories(graze_godot SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}" "${dump}")
target_compile_options(graze_godot PRIVATE ${graze_shipped_options})
target_link_libraries(graze_godot PRIVATE graze)

# The old library is unlinked, not overwritten, as a running Godot may have it mapped.
set(installed_library "${GRAZE_ADDON_DIR}/bin/$<TARGET_FILE_NAME:graze_godot>")
add_custom_target(graze_addon ALL
  COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/addon" "${GRAZE_ADDON_DIR}"
  COMMAND Python3::Interpreter -B "${PROJECT_SOURCE_DIR}/tools/csharp_wrappers.py"
          "${CMAKE_CURRENT_SOURCE_DIR}/addon/doc" "${GRAZE_ADDON_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E rm -f "${installed_library}"
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/LICENSE" "${PROJECT_SOURCE_DIR}/THIRD_PARTY.md"
          "${GRAZE_ADDON_DIR}"
  COMMAND "${CMAKE_COMMAND}" -E copy "$<TARGET_FILE:graze_godot>" "${installed_library}"
  COMMENT "Assembling ${GRAZE_ADDON_DIR}"
  VERBATIM)
add_dependencies(graze_addon graze_godot)
