# Run as a script: fills TEMPLATE with a hash of FILES into OUTPUT. No one has to remember to raise a number.
set(hashes "")
foreach(file ${FILES})
  file(SHA256 ${file} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 version ${hashes})
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
file(TOUCH ${OUTPUT})
