# shellcheck shell=bash
# The Debian 12 packages that the project needs, and a function that installs those that are missing.

BUILD_PACKAGES=(
  g++ cmake ninja-build pkg-config ccache
  libglu1-mesa-dev libpugixml-dev zlib1g-dev
  libassimp-dev libavcodec-dev libavformat-dev libavutil-dev libswscale-dev libbullet-dev libcereal-dev libceres-dev
  libcli11-dev libcpp-httplib-dev libcsv-dev libeigen3-dev libfmt-dev libopencv-core-dev libopencv-imgproc-dev
  libopencv-video-dev libssl-dev libyaml-cpp-dev nlohmann-json3-dev
  libkainjow-mustache-dev libmd4c-dev libmd4c-html0-dev libuchardet-dev libexpat1-dev libxlsxwriter-dev libzip-dev
)
TEST_PACKAGES=(
  assimp-utils bsdutils chromium ffmpeg libbenchmark-dev libgmock-dev libgtest-dev librapidcheck-dev locales
  node-typescript parallel python3-jsonschema python3-odf python3-openpyxl
  godot3-server libmono-system-runtime-serialization4.0-cil mono-mcs mono-runtime
)
LINT_PACKAGES=(clang-format-19 clang-tidy-19 git jq pyflakes3 shellcheck)
# To compile for Windows, to build its libraries, and to run the result.
WINDOWS_PACKAGES=(g++-mingw-w64-x86-64-posix ccache cmake ninja-build pkg-config)
WINDOWS_LIBRARY_PACKAGES=(dpkg-dev libstb-dev make meson nasm perl python3 zip)
WINE_PACKAGES=(unzip wine wine64)
export BUILD_PACKAGES TEST_PACKAGES LINT_PACKAGES WINDOWS_PACKAGES WINDOWS_LIBRARY_PACKAGES WINE_PACKAGES

install_missing() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian, so nothing is installed. These, or their equivalents, are needed: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | sort | grep -cx installed) -gt 0 ]] ||
      missing+=("$package")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  if [[ $(id -u) -ne 0 ]]; then
    command -v sudo >/dev/null || { echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2; exit 1; }
    as_root=(sudo)
  fi
  echo "Installing missing packages${as_root[*]:+ through sudo}: ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}
