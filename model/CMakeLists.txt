framewise_embed(built_in_model.cpp.in model hitlag.json)

framewise_library(model
  FOLDERS .
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/built_in_model.cpp
  USES core
  LIBRARIES OpenSSL::Crypto Threads::Threads)
# A fused multiply-add is half the work. It can move a confidence's last digit between processors. With no traps,
# comparisons vectorize.
target_compile_options(framewise_model PRIVATE -ffp-contract=fast -fno-trapping-math)
