# Gives a target the project's language level, include root and warnings.
function(framewise_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_include_directories(${target} PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/framewise>)
  # No fused multiply-add: outputs are committed, so they must not depend on the processor.
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -ffp-contract=off)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
    target_compile_options(${target} PRIVATE -Wno-restrict)  # GCC 12 fires it on any "text" + std::string.
  endif()
  if(FRAMEWISE_WERROR)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Every source in or under these folders, so that a new file needs no entry in a list. A folder named linux or
# windows is for that system alone.
function(framewise_sources result)
  set(patterns "")
  foreach(folder ${ARGN})
    cmake_path(APPEND CMAKE_CURRENT_SOURCE_DIR ${folder} *.cpp OUTPUT_VARIABLE pattern)
    cmake_path(NORMAL_PATH pattern)
    list(APPEND patterns ${pattern})
  endforeach()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  if(WIN32)
    list(FILTER files EXCLUDE REGEX "/linux/[^/]+$")
  else()
    list(FILTER files EXCLUDE REGEX "/windows/[^/]+$")
  endif()
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# A program of ours. On Windows it starts in core/platform/windows/entry.cpp, with the stack that it has on Linux.
function(framewise_program target)
  add_executable(${target} ${ARGN})
  if(WIN32)
    target_sources(${target} PRIVATE ${PROJECT_SOURCE_DIR}/windows/framewise.rc)
    target_link_options(${target} PRIVATE LINKER:--stack=8388608
      LINKER:--wrap=main,--undefined=__wrap_main,--undefined=main LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
  endif()
endfunction()

# A library of the sources in FOLDERS, and the generated SOURCES. USES names the libraries of ours that it may include;
# LIBRARIES stay private to it.
function(framewise_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;SOURCES;USES;LIBRARIES")
  framewise_sources(sources ${arg_FOLDERS})
  add_library(framewise_${name} STATIC ${sources} ${arg_SOURCES})
  add_library(framewise::${name} ALIAS framewise_${name})
  framewise_configure(framewise_${name})
  set_target_properties(framewise_${name} PROPERTIES EXPORT_NAME ${name})
  list(TRANSFORM arg_USES PREPEND framewise_)
  target_link_libraries(framewise_${name} PUBLIC ${arg_USES} PRIVATE ${arg_LIBRARIES})
endfunction()

# Compiles text files in, so that the command needs none beside it. The template lists them as @entries@, each by its
# name, less any ".json".
function(framewise_embed template folder)
  set(entries "")
  foreach(name ${ARGN})
    set(file ${PROJECT_SOURCE_DIR}/${folder}/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    string(REGEX REPLACE "\\.json$" "" name ${name})
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  cmake_path(GET template STEM LAST_ONLY source)
  configure_file(${template} ${source} @ONLY)
endfunction()

# The same for files of any kind and size, which the assembler takes in. Each is named by its path from the project's
# top. The template lists them as @entries@, after @declarations@.
function(framewise_embed_bytes template)
  set(section ".section .rodata")
  if(WIN32)
    set(section ".section .rdata,\\\"dr\\\"")
  endif()
  set(declarations "")
  set(entries "")
  set(files "")
  foreach(name ${ARGN})
    set(file ${PROJECT_SOURCE_DIR}/${name})
    list(APPEND files ${file})
    string(MAKE_C_IDENTIFIER "framewise_${name}" label)
    string(APPEND declarations "asm(\"${section}\\n${label}: .incbin \\\"${file}\\\"\\n${label}_end:\\n.text\");\n"
                               "extern \"C\" const char ${label}[], ${label}_end[];\n")
    string(APPEND entries "{\"${name}\", {${label}, ${label}_end}},\n")
  endforeach()
  cmake_path(GET template STEM LAST_ONLY source)
  configure_file(${template} ${source} @ONLY)
  set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/${source} PROPERTIES OBJECT_DEPENDS "${files}")
endfunction()
