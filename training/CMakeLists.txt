find_package(cereal REQUIRED)
find_package(CLI11 REQUIRED)

framewise_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(training STATIC ${sources})
framewise_configure(training)
target_link_libraries(training PUBLIC framewise::extract framewise::measure framewise_opencv PRIVATE PkgConfig::libav cereal::cereal)
target_compile_options(training PRIVATE -O2)
# Painting is most of the time, and its loop vectorizes only so.
set_source_files_properties(examples.cpp PROPERTIES COMPILE_OPTIONS -O3)
set_source_files_properties(fights/canvas.cpp PROPERTIES COMPILE_OPTIONS "-O3;-ffast-math")

add_executable(train_hitlag main.cpp)
framewise_configure(train_hitlag)
target_link_libraries(train_hitlag PRIVATE training CLI11::CLI11)
target_compile_options(train_hitlag PRIVATE -O0)  # It only calls the rest, and CLI11 is slow to optimize.
