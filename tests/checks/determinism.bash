# The stages of tests/run that hold every kind of build to one set of golden hashes.

NO_SUCH_WIDTH=77 # golden's exit status for a vector width that the CPU lacks
X86_WIDTHS=(scalar sse2 avx2 avx512)
FUSED_INSTRUCTION='\s(vfn?m(add|sub)|fn?m(add|sub)\s|fml[as]\s)'

needs_of_determinism() {
    needs+=("${CLANG_NEEDS[@]}" command:aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu
        file:/usr/aarch64-linux-gnu/include/stdio.h=libc6-dev-arm64-cross command:qemu-aarch64=qemu-user)
}

# Builds the library and the golden program in a named directory. The rest are Meson options.
build_golden() {
    local name=$1
    shift
    build "$work/$name" -Dprogram=disabled -Ddefault_library=static "$@"
}

# Runs a command with each width. The thread counts take turns from 1 to 7, going on from one call to
# the next, and every third run has flush-to-zero set.
golden_runs=0
check_widths() {
    local name=$1 widths=$2 width words
    shift 2
    for width in $widths; do
        words=("$width" $((golden_runs % 7 + 1)))
        ((golden_runs % 3 != 2)) || words+=(ftz)
        golden_runs=$((golden_runs + 1))
        MAY_SKIP=$NO_SUCH_WIDTH check "$name: ${words[*]}" "$@" "${words[@]}"
    done
}

# The search must first find the instruction in a program that has one.
has_no_fused_instruction() {
    local prefix=$1 library=$2 fusing=()
    [[ $("${prefix}gcc" -dumpmachine) != x86* ]] || fusing=(-mfma)
    echo 'float f(float a, float b) { return a * b + a; }' |
        "${prefix}gcc" -O2 "${fusing[@]}" -x c -c -o "$work/fused.o" -
    "${prefix}objdump" -d "$work/fused.o" | grep -E "$FUSED_INSTRUCTION" >/dev/null
    "${prefix}objdump" -d "$library" >"$work/listing"
    grep -q '<throng_version>:' "$work/listing"
    ! grep -E "$FUSED_INSTRUCTION" "$work/listing"
}

# Whether this run has already made the main build with a compiler, at a level of optimisation.
main_build_is() {
    [[ $main_status == 0 ]] && grep -q "^C compiler for the host machine: .* ($1 " build/meson-logs/meson-log.txt &&
        grep -q -- " -O$2 .*/golden\.c" "$work/compile_commands.json"
}

check_native_build() {
    local compiler=$1 level=$2 name=$1-O$2 directory=build widths=${X86_WIDTHS[*]}
    [[ $HOSTTYPE == x86_64 ]] || widths="scalar neon"
    if ! main_build_is "$compiler" "$level"; then
        directory=$work/$name
        CC=$compiler check "$name: build" build_golden "$name" "-Doptimization=$level"
        last_passed || return
    fi
    check_widths "$name" "$widths" "$directory/tests/determinism/golden"
    check "$name: no fused multiply-add" has_no_fused_instruction "" "$directory/sim/libthrong.a"
}

check_aarch64() {
    check "aarch64: build" build_golden aarch64 --cross-file tools/cross/aarch64.ini
    last_passed || return
    check_widths aarch64 "scalar neon" qemu-aarch64 -L /usr/aarch64-linux-gnu "$work/aarch64/tests/determinism/golden"
    check "aarch64: no fused multiply-add" has_no_fused_instruction aarch64-linux-gnu- "$work/aarch64/sim/libthrong.a"
}

# OpenMP's own runtime is not instrumented. ThreadSanitizer cannot start in every random address layout.
run_without_races() {
    local fixed_layout=()
    ! setarch -R true || fixed_layout=(setarch -R)
    TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1 "${fixed_layout[@]}" "$@"
}

check_races() {
    CC=clang check "ThreadSanitizer: build" build_golden races -Doptimization=1 -Db_sanitize=thread \
        -Db_lundef=false -Dc_args=-gline-tables-only
    ! last_passed || check "ThreadSanitizer: 3 threads" run_without_races "$work/races/tests/determinism/golden" auto 3
}

stage_determinism() {
    local compiler level
    for compiler in gcc clang; do
        for level in 0 3; do
            check_native_build "$compiler" "$level"
        done
    done
    check_aarch64
    check_races
}

needs_of_windows() {
    needs+=(command:x86_64-w64-mingw32-gcc=gcc-mingw-w64-x86-64 "command:wine=wine,wine64"
        command:gendef=mingw-w64-tools command:clang=clang command:lld-link=lld)
}

stage_windows() {
    export WINEDEBUG=-all WINEPREFIX=$work/wine
    check "Windows: build" build_golden windows --cross-file tools/cross/windows.ini -Ddefault_library=both
    last_passed || return
    check_widths Windows "${X86_WIDTHS[*]}" wine "$work/windows/tests/determinism/golden.exe"
    check "Windows: no fused multiply-add" has_no_fused_instruction x86_64-w64-mingw32- "$work/windows/sim/libthrong.a"
    check "Windows: the DLL serves Microsoft's ABI" dll_serves_microsofts_abi "$work/windows"
}
