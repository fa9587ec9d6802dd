# shellcheck shell=bash
# How each library is built for Windows, cut down to what framewise calls. A recipe is named after its Debian source
# package, and runs in its unpacked source. Changing one builds that library again.

# In the order of their needs.
SOURCE_PACKAGES=(zlib fmtlib pugixml md4c uchardet node-iconv libcsv expat libzip libxlsxwriter yaml-cpp cpp-httplib
  openssl bullet x264 dav1d ffmpeg ceres-solver assimp opencv)
TEST_SOURCE_PACKAGES=(googletest)
# These hold only headers, which are the same for every system.
HEADER_PACKAGES=(libcereal-dev libcli11-dev libeigen3-dev libkainjow-mustache-dev libutfcpp-dev nlohmann-json3-dev)
export SOURCE_PACKAGES TEST_SOURCE_PACKAGES HEADER_PACKAGES

prefix=$WINDOWS_LIBRARIES
cc="ccache $WINDOWS_TARGET-gcc-posix"

configure_with_cmake() {
  cmake -B made -G Ninja --toolchain "$WINDOWS_TOOLCHAIN" -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
}

with_cmake() {
  configure_with_cmake "$@"
  cmake --build made --target install --parallel "$JOBS"
}

# For a few C files whose own build cannot make a static library for Windows: NAME, then the compiler's arguments.
archive() {
  mkdir -p "objects/$1"
  local arguments=("${@:2}")
  (cd "objects/$1" && "$WINDOWS_TARGET-gcc-posix" -O2 -ffunction-sections -I"$prefix/include" -c "${arguments[@]}")
  rm -f "$prefix/lib/lib$1.a"
  "$WINDOWS_TARGET-ar" rcs "$prefix/lib/lib$1.a" "objects/$1"/*.o
}

# NAME, its linker flags and its compiler flags, for pkg-config.
describe() {
  printf 'Name: %s\nDescription: %s\nVersion: 1\nLibs: -L%s/lib %s\nCflags: -I%s/include %s\n' \
    "$1" "$1" "$prefix" "$2" "$prefix" "${3:-}" >"$prefix/lib/pkgconfig/$1.pc"
}

recipe_zlib() {
  archive z "$PWD"/*.c
  archive minizip "$PWD"/contrib/minizip/{ioapi,iowin32,unzip,zip}.c -I"$PWD"
  install -m 644 -D -t "$prefix/include" zlib.h zconf.h
  install -m 644 -D -t "$prefix/include/minizip" contrib/minizip/*.h
  describe zlib -lz
  describe minizip "-lminizip -lz" "-I$prefix/include/minizip"
}

recipe_fmtlib() { with_cmake -DFMT_TEST=OFF -DFMT_DOC=OFF; }

recipe_pugixml() { with_cmake; }

recipe_md4c() {
  archive md4c "$PWD"/src/{md4c,md4c-html,entity}.c -DMD4C_USE_UTF8
  cp src/md4c.h src/md4c-html.h "$prefix/include"
  describe md4c -lmd4c
  describe md4c-html -lmd4c
}

recipe_uchardet() { with_cmake -DBUILD_BINARY=OFF -DCHECK_SSE2=OFF; }

# GNU libiconv. Debian has no package of it, since glibc has its own iconv, but this one holds its source.
recipe_node-iconv() {
  archive iconv "$PWD"/deps/libiconv/lib/iconv.c "$PWD"/support/localcharset.c -I"$PWD/support" -DICONV_CONST=const -DENABLE_EXTRA=1
  sed -E 's/(ICONV_CONST|const) (char ?\* ?\*)/\2/' support/iconv.h >"$prefix/include/iconv.h"
}

recipe_libcsv() {
  archive csv "$PWD/libcsv.c"
  cp csv.h "$prefix/include"
}

recipe_expat() {
  sed -i 's/^#cmakedefine XML_DTD$/#cmakedefine XML_DTD 1/' expat/expat_config.h.cmake  # Debian's fixes test its value.
  with_cmake -S expat -DEXPAT_{SHARED_LIBS,BUILD_TOOLS,BUILD_EXAMPLES,BUILD_TESTS,BUILD_DOCS}=OFF
  describe expat -lexpat -DXML_STATIC
}

recipe_libzip() {
  with_cmake -DENABLE_{COMMONCRYPTO,GNUTLS,MBEDTLS,OPENSSL,WINDOWS_CRYPTO,BZIP2,LZMA}=OFF -DBUILD_{TOOLS,REGRESS,EXAMPLES,DOC}=OFF
  describe libzip "-lzip -lz" -DZIP_STATIC
}

recipe_libxlsxwriter() {
  archive xlsxwriter "$PWD"/src/*.c "$PWD"/third_party/tmpfileplus/tmpfileplus.c -I"$PWD/include" -DUSE_SYSTEM_MINIZIP -DUSE_NO_MD5
  cp -r include/* "$prefix/include"
  describe xlsxwriter "-lxlsxwriter -lminizip -lz"
}

recipe_yaml-cpp() {
  with_cmake -DYAML_CPP_BUILD_{TESTS,TOOLS,CONTRIB}=OFF
  describe yaml-cpp -lyaml-cpp
}

recipe_cpp-httplib() {
  with_cmake -DHTTPLIB_COMPILE=ON -DHTTPLIB_USE_{OPENSSL,ZLIB,BROTLI}_IF_AVAILABLE=OFF
  describe cpp-httplib "-lhttplib -lws2_32"
}

# For SHA-256 and base64. It reads no settings of its own, which on Windows anyone could plant.
recipe_openssl() {
  CC=$cc RC=$WINDOWS_TARGET-windres AR=$WINDOWS_TARGET-ar RANLIB=$WINDOWS_TARGET-ranlib ./Configure mingw64 -O1 \
    no-{shared,module,tests,autoload-config,autoerrinit,err,dso,engine,legacy,sock,stdio,ui-console,deprecated} \
    no-{aria,bf,blake2,camellia,cast,chacha,cmac,cmp,cms,comp,ct,des,dh,dsa,ec,idea,md4,mdc2,ocb,ocsp,poly1305} \
    no-{rc2,rc4,rmd160,scrypt,seed,siphash,siv,sm2,sm3,sm4,srp,ts,whirlpool}
  make -j"$JOBS" build_generated
  make -j"$JOBS" libcrypto.a
  cp libcrypto.a "$prefix/lib"
  install -m 644 -D -t "$prefix/include/openssl" include/openssl/*.h
}

recipe_bullet() {
  configure_with_cmake -DUSE_DOUBLE_PRECISION=ON -DUSE_{GLUT,GRAPHICAL_BENCHMARK}=OFF -DCMAKE_DISABLE_FIND_PACKAGE_OpenGL=ON \
    -DBUILD_{BULLET2_DEMOS,BULLET3,CPU_DEMOS,EXTRAS,OPENGL3_DEMOS,UNIT_TESTS,PYBULLET}=OFF
  cmake --build made --target {BulletCollision,LinearMath}-float64 --parallel "$JOBS"
  find made -name '*.a' -exec cp {} "$prefix/lib" \;
  mkdir -p "$prefix/include/bullet"
  (cd src && find BulletCollision LinearMath -name '*.h' -exec cp --parents {} "$prefix/include/bullet" \;)
  describe bullet-float64 "-lBulletCollision-float64 -lLinearMath-float64" "-I$prefix/include/bullet -DBT_USE_DOUBLE_PRECISION"
}

recipe_x264() {
  CC=$cc ./configure --host="$WINDOWS_TARGET" --cross-prefix="$WINDOWS_TARGET-" --prefix="$prefix" --enable-static \
    --disable-{cli,opencl} --bit-depth=8 --chroma-format=420
  make -j"$JOBS" install
}

recipe_dav1d() {
  meson setup made --cross-file "package/crossfiles/$WINDOWS_TARGET.meson" --prefix="$prefix" --libdir=lib \
    --default-library=static -Denable_{tools,tests}=false
  ninja -C made -j"$JOBS" install
}

# What recorders, phones, editors and video sites write. These are DLLs, which a user can swap for a fuller build.
recipe_ffmpeg() {
  local decoders=h264,hevc,vp8,vp9,libdav1d,mpeg1video,mpeg2video,mpeg4,msmpeg4v2,msmpeg4v3,flv,theora,vc1,wmv1,wmv2,wmv3
  decoders+=,mjpeg,gif,apng,png,prores,dnxhd,cfhd,ffv1,huffyuv,ffvhuff,utvideo,magicyuv,lagarith,fraps,qtrle,rawvideo,zmbv,cscd,tscc
  PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig ./configure --prefix="$prefix" --arch=x86_64 --target-os=mingw32 \
    --cross-prefix="$WINDOWS_TARGET-" --cc="$cc" --pkg-config=pkg-config --pkg-config-flags=--static \
    --extra-cflags="-I$prefix/include" --extra-ldflags="-L$prefix/lib -static" --enable-shared \
    --disable-{static,debug,everything,autodetect,programs,doc,network,avdevice,avfilter,postproc,swresample} \
    --enable-{gpl,libx264,libdav1d,zlib,w32threads} --enable-protocol=file --enable-decoder="$decoders" \
    --enable-demuxer=mov,matroska,avi,flv,mpegts,mpegps,mpegvideo,gif,apng,asf,ogg,ivf,nut,yuv4mpegpipe \
    --enable-parser=h264,hevc,vp8,vp9,av1,mpegvideo,mpeg4video,h263,vp3,vc1,mjpeg,gif,png,dnxhd,aac,ac3,mpegaudio,opus,vorbis \
    --enable-bsf=extract_extradata --enable-encoder=libx264,mpeg4,mjpeg,png --enable-muxer=mp4
  make -j"$JOBS" install
}

recipe_ceres-solver() {
  with_cmake -DMINIGLOG=ON -DMINIGLOG_MAX_LOG_LEVEL=-2 -DEIGENSPARSE=ON -DCERES_THREADING_MODEL=NO_THREADS \
    -D{GFLAGS,SUITESPARSE,CXSPARSE,LAPACK,CUDA,SCHUR_SPECIALIZATIONS,PROVIDE_UNINSTALL_TARGET}=OFF \
    -DBUILD_{EXAMPLES,BENCHMARKS}=OFF -DCMAKE_CXX_FLAGS_RELEASE="-O2 -DNDEBUG"
  # In strict C++, MinGW does not declare the Bessel functions.
  sed -i '1i extern "C" double j0(double), j1(double), jn(int, double);' "$prefix/include/ceres/jet.h"
}

recipe_assimp() {
  # Its own pugixml would clash with ours in one program, and Draco is left out.
  cp "$prefix"/include/pugi*.hpp contrib/pugixml/src
  sed -i '/^find_package(draco/d; /DRACO_LIBRARIES/d' code/CMakeLists.txt
  mkdir -p include/stb && cp /usr/include/stb/stb_image.h include/stb
  CXXFLAGS="-I$prefix/include -I$prefix/include/utf8cpp" with_cmake -DCMAKE_CXX_FLAGS_RELEASE="-O1 -DNDEBUG" \
    -DASSIMP_{BUILD_TESTS,BUILD_ASSIMP_TOOLS,BUILD_ZLIB,WARNINGS_AS_ERRORS,BUILD_ALL_IMPORTERS_BY_DEFAULT,INSTALL_PDB}=OFF \
    -DASSIMP_NO_EXPORT=ON -DASSIMP_BUILD_{OBJ,PLY,STL,FBX,GLTF,COLLADA,OFF,3DS}_IMPORTER=ON
  sed -i '/^find_package(draco/d' "$prefix"/lib/cmake/assimp-*/assimpConfig.cmake
}

recipe_opencv() {
  with_cmake -DBUILD_LIST=core,imgproc,video -DCPU_BASELINE=SSE2 -DCPU_DISPATCH="SSE4_1;AVX2" -DOPENCV_DLLVERSION= \
    -DOPENCV_{INCLUDE_INSTALL_PATH=include/opencv4,LIB_ARCHIVE_INSTALL_PATH=lib} -DENABLE_PRECOMPILED_HEADERS=OFF -DCV_TRACE=OFF \
    -DBUILD_{TESTS,PERF_TESTS,opencv_apps,JAVA,ZLIB}=OFF \
    -DWITH_{ADE,DIRECTX,DSHOW,EIGEN,FFMPEG,GSTREAMER,IPP,ITT,JASPER,JPEG,LAPACK,MSMF,OPENCL,OPENEXR,OPENJPEG,PNG}=OFF \
    -DWITH_{PROTOBUF,QUIRC,TIFF,VTK,WEBP,WIN32UI,1394}=OFF
  local module
  for module in core imgproc video; do cp made/lib/libopencv_"$module"*.a "$prefix/lib/libopencv_$module.a"; done
}

recipe_googletest() { with_cmake -DCMAKE_CXX_FLAGS_RELEASE=-O0; }
