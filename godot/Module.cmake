# Links the add-on's binary for each system: it exports one symbol, and brings its own C++ runtime unless the system has
# one. The names are those of addon/graze.gdextension.

function(graze_link_for_windows target)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME graze.windows.${graze_architecture})
  if(NOT MSVC)
    target_link_options(${target} PRIVATE -static LINKER:--gc-sections $<$<CONFIG:Release>:-s>)
  endif()
endfunction()

function(graze_link_for_unix target)
  string(TOLOWER "${CMAKE_SYSTEM_NAME}" system)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME graze.${system}.${graze_architecture})
  target_link_options(${target} PRIVATE -static-libstdc++ $<$<PLATFORM_ID:Linux>:-static-libgcc> LINKER:--gc-sections
                      $<$<CONFIG:Release>:-s> "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/binding/exports.map")
  # Unloading would leak the pool that the static C++ runtime keeps for exceptions.
  target_link_options(${target} PRIVATE LINKER:-z,nodelete)
endfunction()

# A build for macOS holds one architecture, and `./dev package` joins the two.
function(graze_link_for_apple target)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME graze.$<IF:$<PLATFORM_ID:iOS>,ios.${graze_architecture},macos>
                        INSTALL_NAME_DIR @rpath BUILD_WITH_INSTALL_NAME_DIR ON)
  target_link_options(${target} PRIVATE LINKER:-dead_strip LINKER:-exported_symbol,_graze_initialize
                      LINKER:-adhoc_codesign $<$<CONFIG:Release>:LINKER:-x>)
endfunction()

# A side module would take its C++ runtime from Godot's module, which has that of another Emscripten. Emscripten's own
# archive is no help, as a side module imports every weak symbol that is not hidden. So we compile the few parts needed.
function(graze_add_web_runtime target)
  set(folder "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/src")
  set(parts algorithm chrono condition_variable condition_variable_destructor future hash memory mutex mutex_destructor
      new_helpers shared_mutex string system_error thread verbose_abort)
  foreach(part IN ITEMS abort_message cxa_default_handlers cxa_guard cxa_handlers cxa_noexception cxa_virtual
                        private_typeinfo stdlib_exception stdlib_new_delete stdlib_typeinfo)
    list(APPEND parts ../../libcxxabi/src/${part})
  endforeach()
  list(TRANSFORM parts REPLACE "^.+$" "${folder}/\\0.cpp")
  add_library(${target} STATIC ${parts})
  target_include_directories(${target} PRIVATE "${folder}")
  target_compile_features(${target} PRIVATE cxx_std_23)
  target_compile_options(${target} PRIVATE -w -fPIC -fvisibility=hidden ${graze_shipped_options})
  target_compile_definitions(${target} PRIVATE LIBCXX_BUILDING_LIBCXXABI LIBCXXABI_NON_DEMANGLING_TERMINATE
                             _LIBCPP_BUILDING_LIBRARY _LIBCXXABI_BUILDING_LIBRARY _LIBCXXABI_NO_EXCEPTIONS
                             _LIBCXXABI_DISABLE_VISIBILITY_ANNOTATIONS)
endfunction()

function(graze_link_for_web target)
  set(threads nothreads)
  if(CMAKE_CXX_FLAGS MATCHES "-pthread")
    set(threads threads)
  endif()
  set_target_properties(${target} PROPERTIES OUTPUT_NAME graze.web.wasm32.${threads} SUFFIX .wasm)
  target_compile_options(${target} PRIVATE -fno-rtti)  # The type information of a built-in type cannot be hidden.
  graze_add_web_runtime(${target}_runtime)
  target_link_libraries(${target} PRIVATE ${target}_runtime)
  target_link_options(${target} PRIVATE -sSIDE_MODULE=2 -sEXPORTED_FUNCTIONS=_graze_initialize)
endfunction()

function(graze_add_module target)
  if(EMSCRIPTEN)
    set_property(GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS ON)  # Its toolchain file denies that.
  endif()
  if(APPLE)
    add_library(${target} SHARED ${ARGN})
  else()
    add_library(${target} MODULE ${ARGN})
  endif()
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -ffunction-sections -fdata-sections)
  endif()
  if(EMSCRIPTEN)
    graze_link_for_web(${target})
  elseif(APPLE)
    graze_link_for_apple(${target})
  elseif(WIN32)
    graze_link_for_windows(${target})
  else()
    graze_link_for_unix(${target})
  endif()
endfunction()
