# What the games link besides pixhit. The host's builds are of no use to a browser, so these are built from source.

# Only these headers are shown to the compiler, since their neighbours belong to the host's C library.
find_path(STB_DIR stb_image.h PATHS /usr/include /usr/local/include PATH_SUFFIXES stb NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(JSON_DIR nlohmann/json.hpp PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(headers ${PROJECT_BINARY_DIR}/headers)
file(COPY ${STB_DIR}/stb_image.h ${STB_DIR}/stb_image_write.h ${JSON_DIR}/nlohmann DESTINATION ${headers})

file(CONFIGURE OUTPUT stb.c CONTENT "#define STB_IMAGE_IMPLEMENTATION\n#include <stb_image.h>\n")
add_library(stb STATIC ${PROJECT_BINARY_DIR}/stb.c)
target_include_directories(stb SYSTEM PUBLIC ${headers})

set(sources ${PROJECT_BINARY_DIR}/sources)
set(zlib adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)
list(TRANSFORM zlib PREPEND ${sources}/zlib/)
file(GLOB zstd ${sources}/libzstd/lib/common/*.c ${sources}/libzstd/lib/decompress/*.c)
add_library(tiled_libraries STATIC ${sources}/pugixml/src/pugixml.cpp ${zlib} ${zstd})
target_include_directories(tiled_libraries SYSTEM PUBLIC ${sources}/pugixml/src ${sources}/zlib ${sources}/libzstd/lib)
target_compile_definitions(tiled_libraries PUBLIC PUGIXML_NO_XPATH)
target_compile_options(tiled_libraries PRIVATE -Os)
