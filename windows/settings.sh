# shellcheck shell=bash
# Where the Windows build keeps what it has made. It is outside the checkout, so that every clone shares it.
WINDOWS_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/framewise/windows
WINDOWS_LIBRARIES=$WINDOWS_CACHE/libraries
WINDOWS_TARGET=x86_64-w64-mingw32
export WINDOWS_CACHE WINDOWS_LIBRARIES WINDOWS_TARGET
