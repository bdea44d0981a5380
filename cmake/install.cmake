# Installing and packaging. Nothing in the result depends on the architecture or on where it was installed.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/pixhit)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES LICENSE CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pixhit)
install(TARGETS pixhit EXPORT pixhit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT pixhit NAMESPACE pixhit:: FILE pixhitTargets.cmake DESTINATION ${config_dir})
install(FILES cmake/pixhitConfig.cmake cmake/compiled.cmake cmake/pixhit.cpp DESTINATION ${config_dir})

# A later release will do; CHANGELOG.md has the few steps that an upgrade needs.
write_basic_package_version_file(pixhitConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/pixhitConfigVersion.cmake DESTINATION ${config_dir})

# The prefix may be relative, and RELATIVE_PATH needs full paths.
get_filename_component(pc_dir "${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
get_filename_component(include_dir "${CMAKE_INSTALL_FULL_INCLUDEDIR}" ABSOLUTE BASE_DIR "${CMAKE_BINARY_DIR}")
file(RELATIVE_PATH to_include "${pc_dir}" "${include_dir}")
configure_file(cmake/pixhit.pc.in pixhit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pixhit.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_SOURCE_PACKAGE_FILE_NAME pixhit-${PROJECT_VERSION})
  # CPack matches whole paths, so the patterns are anchored at the checkout.
  string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" source "${PROJECT_SOURCE_DIR}")
  string(REGEX REPLACE "[][+.*?^$()|]" "\\\\\\0" binary "${PROJECT_BINARY_DIR}")
  set(CPACK_SOURCE_IGNORE_FILES "^${source}/(\\.git|\\.cache|build)(/|$)" "^${source}/[^/]*\\.png$" "^${binary}/")
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
