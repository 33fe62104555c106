# find_package(dethrow 0.1) accepts this and every later version, since what was released keeps working.

# An installed package has the version beside this folder, and a checkout in translator/.
foreach(file "${CMAKE_CURRENT_LIST_DIR}/../translator/__init__.py" "${CMAKE_CURRENT_LIST_DIR}/../__init__.py")
  if(EXISTS "${file}")
    file(STRINGS "${file}" PACKAGE_VERSION REGEX "^__version__")
    string(REGEX MATCH "[0-9]+(\\.[0-9]+)*" PACKAGE_VERSION "${PACKAGE_VERSION}")
  endif()
endforeach()

set(PACKAGE_VERSION_COMPATIBLE TRUE)
if(PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION
   OR (PACKAGE_FIND_VERSION_RANGE_MAX STREQUAL "INCLUDE" AND PACKAGE_VERSION VERSION_GREATER PACKAGE_FIND_VERSION_MAX
       AND PACKAGE_FIND_VERSION_RANGE)
   OR (PACKAGE_FIND_VERSION_RANGE_MAX STREQUAL "EXCLUDE" AND NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION_MAX))
  set(PACKAGE_VERSION_COMPATIBLE FALSE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
