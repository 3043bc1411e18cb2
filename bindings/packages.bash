# Builds the three packages, for bindings/build, bindings/serve and tests/run. Each is put together in a
# folder of $built, from its sources, what the generator writes, and the native library.
# The caller sets $root, and has sourced tools/setup.bash.

# shellcheck disable=SC2034,SC2154
built=$root/build/bindings
python=${PYTHON:-/usr/bin/python3} # Debian's own, which sees the packages that apt installs
library_suffix=so
[[ $OSTYPE != darwin* ]] || library_suffix=dylib

GENERATOR_NEEDS=("${PROGRAM_NEEDS[@]}" command:clang=clang)
PYTHON_NEEDS=(
    file:/usr/lib/python3/dist-packages/{pip=python3-pip,setuptools=python3-setuptools,wheel=python3-wheel}
)
CSHARP_NEEDS=(command:mcs=mono-mcs command:mono=mono-runtime)
JS_NEEDS=(
    command:npm=npm command:wasm-ld=lld command:llvm-ar=llvm file:/usr/include/wasm32-wasi=wasi-libc
    'file:/usr/lib/llvm-*/lib/clang/*/lib/wasi=libclang-rt-dev-wasm32'
)

generate() {
    mkdir -p "$2"
    (cd "$root/bindings" && python3 -B -m generator "$1" "$2")
}

# The same build as that of ./run, so that nothing is compiled twice.
build_libraries() {
    [[ -f $root/build/build.ninja ]] || configure "$root/build" "$root"
    ninja -C "$root/build" --quiet build.ninja
    meson compile -C "$root/build" --ninja-args=--quiet throng:shared_library throng-files:shared_library
}

build_wasm() {
    [[ -f $built/wasm/build.ninja ]] ||
        configure "$built/wasm" "$root" --cross-file "$root/tools/cross/wasm32.ini"
    ninja -C "$built/wasm" --quiet "$@"
}

package_python() {
    local folder=$built/python
    rm -rf "$folder" "$built"/throng-*.whl
    mkdir -p "$built"
    cp -R "$root/bindings/python" "$folder"
    cp "$root/LICENSE" "$folder"
    cp "$root"/build/{sim/libthrong,engine/files/libthrong-files}."$library_suffix" "$folder/throng"
    generate python "$folder/throng"
    "$python" -m pip wheel --quiet --no-index --no-deps --no-build-isolation -w "$built" "$folder"
}

# The assembly is not called Throng.dll, which on Windows would be the native library's name too.
package_csharp() {
    local folder=$built/csharp
    rm -rf "$folder"
    generate csharp "$folder/Source"
    cp "$root"/bindings/csharp/Throng/*.cs "$folder/Source"
    cp "$root/LICENSE" "$root/build/sim/libthrong.$library_suffix" "$folder"
    mcs -target:library -unsafe -optimize -warn:4 -warnaserror -doc:"$folder/Throng.Net.xml" \
        -out:"$folder/Throng.Net.dll" "$folder"/Source/*.cs
}

# They are kept from one build to the next, until the lock file changes.
install_js_tools() {
    local tools=$built/js-tools
    ! cmp -s "$root/bindings/js/package-lock.json" "$tools/installed" || return 0
    mkdir -p "$tools"
    cp "$root"/bindings/js/package{,-lock}.json "$tools"
    (cd "$tools" && npm ci --silent --no-audit --no-fund && cp package-lock.json installed)
}

# Also leaves the page in $built/page, as files for any static server.
package_js() (
    local folder=$built/js version
    install_js_tools
    build_wasm bindings/js/throng.wasm
    rm -rf "$folder" "$built/page" "$built"/throng-*.tgz
    cp -R "$root/bindings/js" "$folder"
    cd "$folder" || return
    ln -s ../js-tools/node_modules .
    generate js "$folder/src/generated"
    node_modules/.bin/tsc
    cp "$built/wasm/bindings/js/throng.wasm" dist
    cp "$root/LICENSE" .
    version=$(node --input-type=module -e 'console.log((await import("./dist/index.js")).VERSION)')
    npm pkg set version="$version"
    npm pack --silent --pack-destination "$built" >/dev/null
    node_modules/.bin/tsc --project page --outDir "$built/page/scripts"
    cp -R dist page/index.html page/style.css "$built/page"
)
