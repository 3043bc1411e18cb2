# Builds that would go wrong in silence must be refused or put right by the source itself, and the checks of
# systems that the tests cannot run on.

# Compiles to assembly on standard output, with none of the project's flags.
compile_bare() {
    "$@" -Isim -Isim/include -S -o -
}

# The command must fail with a message that holds the phrase.
refused_with() {
    local phrase=$1
    shift
    (! compile_bare "$@" >/dev/null 2>"$work/refusal")
    grep -m1 "error.*$phrase" "$work/refusal"
}

unsafe_arithmetic_is_refused() {
    compile_bare cc -std=c11 sim/base/hash.c >/dev/null
    refused_with "Fast maths" cc -std=c11 -ffast-math sim/base/hash.c
    refused_with "Fast maths" clang -std=c11 -Ofast sim/base/hash.c
    refused_with x87 clang --target=i386-linux-gnu -march=i386 -ffreestanding -x c sim/base/arithmetic.h
    [[ $HOSTTYPE != x86_64 ]] || refused_with x87 cc -std=c11 -mfpmath=387 sim/base/hash.c
}

old_xxhash_is_refused() {
    mkdir -p "$work/old-xxhash"
    printf '%s\n' '#include_next <xxhash.h>' '#undef XXH_VERSION_MINOR' '#define XXH_VERSION_MINOR 7' \
        >"$work/old-xxhash/xxhash.h"
    refused_with "xxHash below 0.8" cc -I"$work/old-xxhash" sim/base/hash.c
}

# The compiler must fuse a sum by itself, and not once the header is included.
stops_fusing() {
    local header=$1 sum='float f(float a, float b) { return a * b + a; }'
    shift
    echo "$sum" >"$work/fusing.c"
    printf '%s\n' "#include \"$header\"" "$sum" >"$work/guarded.c"
    compile_bare "$@" "$work/fusing.c" >"$work/fusing.s"
    compile_bare "$@" "$work/guarded.c" >"$work/guarded.s"
    grep -E "$FUSED_INSTRUCTION" "$work/fusing.s"
    ! grep -E "$FUSED_INSTRUCTION" "$work/guarded.s"
}

source_turns_contraction_off() {
    local header fusing=(-O2)
    [[ $HOSTTYPE != x86_64 ]] || fusing+=(-mfma)
    for header in base/maths.h base/wide.h; do
        stops_fusing "$header" gcc -std=gnu11 "${fusing[@]}"
        stops_fusing "$header" clang -std=c11 -ffp-contract=on "${fusing[@]}"
    done
    # As clang-cl compiles, though without Microsoft's headers.
    stops_fusing base/arithmetic.h clang --target=x86_64-pc-windows-msvc -ffreestanding -ffp-contract=on -O2 -mfma
}

check_build_guards() {
    check "x87 and fast maths are refused" unsafe_arithmetic_is_refused
    check "xxHash below 0.8 is refused" old_xxhash_is_refused
    check "the source turns contraction off" source_turns_contraction_off
}

# Follows the manual's steps for Visual Studio, with LLVM's stand-ins for its compiler and linker. Windows's own
# msvcrt.dll serves for its C library.
dll_serves_microsofts_abi() {
    local folder=$work/msvc
    mkdir -p "$folder"
    cd "$folder" || return
    cp "$1"/sim/libthrong-*.dll .
    gendef libthrong-*.dll
    lld-link /def:"$(echo libthrong-*.def)" /machine:x64 /out:throng.lib
    printf '%s\n' 'LIBRARY msvcrt.dll' EXPORTS printf exit memcpy memset >msvcrt.def
    lld-link /def:msvcrt.def /machine:x64 /out:msvcrt.lib
    echo 'int printf(const char *, ...);' >stdio.h
    echo 'int _fltused, main(void); void exit(int); void start(void) { exit(main()); }' >start.c
    clang --driver-mode=cl /c /GS- /W4 /WX /I. /I"$root/sim/include" -- start.c "$root/docs/examples/hello.c"
    lld-link /nodefaultlib /entry:start /subsystem:console /out:hello.exe start.obj hello.obj throng.lib msvcrt.lib
    wine hello.exe | grep '50 of 50'
}

needs_of_macos() {
    has command:zig || { say "missing: zig, which Debian 12 does not package" && exit 2; }
}

# Zig carries macOS's C headers. Those of the program's libraries are the same on every system.
compiles_for_macos() {
    local sources flags=(-target "$1-macos" -std=c11 -Wall -Werror -D_XOPEN_SOURCE=700 -D_FILE_OFFSET_BITS=64
        -I"$root" -I"$root/sim" -I"$root/sim/include" -idirafter include)
    mkdir -p "$work/macos/include"
    cd "$work/macos" || return # where the objects fall
    ln -sf /usr/include/{xxhash,jansson*,expat*,png*,zlib,zconf,zstd*}.h include
    mapfile -t sources < <(find "$root"/{sim,engine} -name '*.c' ! -path "$root/engine/view/*")
    printf '%s\0' "${sources[@]}" "$root"/engine/view/{clock,without_viewer}.c |
        xargs -0 -n1 -P "$(nproc)" zig cc "${flags[@]}" -c
}

stage_macos() {
    check "macOS: the sources compile for Arm" compiles_for_macos aarch64
    check "macOS: the sources compile for x86-64" compiles_for_macos x86_64
}
