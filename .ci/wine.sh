# Makes a Wine in the folder $out, which ends with the script. It needs Debian's wine and MinGW.
export WINEPREFIX=$out/wine WINEDEBUG=-all
trap 'wineserver -k || true; wineserver -w; rm -rf "$out"' EXIT

# Go takes its random bytes from a library that Wine 8 lacks, and looks for it in the system's folder alone.
wineboot --init 2>/dev/null
x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
