# Builds one program from each source here. It also works as a project of its own, and shows both ways to get Graze.
cmake_minimum_required(VERSION 3.21)
project(graze_examples LANGUAGES CXX)

set(GRAZE_GIT_URL "" CACHE STRING "A repository to fetch Graze from, instead of finding an installed copy")

if(GRAZE_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(graze GIT_REPOSITORY "${GRAZE_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(graze)
elseif(NOT TARGET graze::graze)
  find_package(graze 1.1 REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE graze::graze)
endforeach()
