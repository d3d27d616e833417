# For find_package(Partita). The installation can be moved, so everything is found from this file's own place.

get_filename_component(Partita_PREFIX "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(TARGET Partita::partita)
  return()
endif()

add_executable(Partita::server IMPORTED)
set_target_properties(Partita::server PROPERTIES IMPORTED_LOCATION "${Partita_PREFIX}/bin/partita")

if(EXISTS "${Partita_PREFIX}/share/java/partita.jar")
  set(Partita_JAR "${Partita_PREFIX}/share/java/partita.jar")
endif()

# The first library is the target itself, and the others come with it.
function(_partita_import name headers definitions library)
  set(others ${ARGN})
  list(TRANSFORM others PREPEND "${Partita_PREFIX}/lib/")
  add_library(Partita::${name} SHARED IMPORTED)
  set_target_properties(Partita::${name} PROPERTIES
    IMPORTED_LOCATION "${Partita_PREFIX}/lib/${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${Partita_PREFIX}/include/${headers}"
    INTERFACE_COMPILE_DEFINITIONS "${definitions}"
    INTERFACE_LINK_LIBRARIES "${others}")
endfunction()

@IMPORTS@
