# The stage of tests/run that builds each binding's package, installs it outside the checkout, and tries it
# there. The languages run side by side, and share the native library with the other stages.

# shellcheck source=bindings/packages.bash
source bindings/packages.bash

needs_of_bindings() {
    needs+=("${TEST_NEEDS[@]}" "${GENERATOR_NEEDS[@]}" "${PYTHON_NEEDS[@]}" "${CSHARP_NEEDS[@]}" "${JS_NEEDS[@]}"
        file:/usr/lib/python3/dist-packages/{numpy=python3-numpy,pygal=python3-pygal}
        command:mypy=mypy command:flake8=flake8 command:gendarme=gendarme
        command:chromium-headless-shell=chromium-headless-shell)
}

# Runs a language's checks in a folder of its own.
try_language() {
    local work=$away/$1
    mkdir "$work" && cd "$work" || exit
    "$1_lane"
}

record_tape() {
    build/tests/bindings/bindings_record "$THRONG_TAPE" >"$away/hash"
}

# Prints the manual's block of code in a language, and fails if it has none.
shown_in_manual() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`/!p}" "$root/docs/bindings.md" | grep ''
}

install_wheel() {
    package_python
    "$python" -m pip install --quiet --no-index --no-deps --target "$PYTHONPATH" "$built"/throng-*.whl
    cp "$root/bindings/python/examples/sweep.py" .
    shown_in_manual python >shown.py
}

run_python_examples() {
    "$python" shown.py
    "$python" sweep.py "$built/pictures"
    "$THRONG_PROGRAM" replay "$built/pictures/gate-2.replay"
    grep -q 'through a gate' "$built/pictures/sweep.svg"
}

# The examples are checked against the installed package, and so against the hints that it ships.
lint_python() {
    flake8 --max-line-length 120 --extend-ignore E203 "$root"/bindings/{generator,python} "$root"/tests/bindings
    mypy --strict --cache-dir="$root/build/mypy-bindings" "$root/bindings/generator" "$built/python/throng" ./*.py
}

python_lane() {
    local -x PYTHONPATH=$work/site PYTHONDONTWRITEBYTECODE=1
    check "Python: the wheel builds and installs" install_wheel
    last_passed || return
    check "Python: the tests, and the tape to C's hash" "$python" "$root/tests/bindings/python_package.py"
    check "Python: the examples" run_python_examples
    check "Python: flake8 and mypy" lint_python
}

install_assembly() {
    local compile=(mcs -unsafe -warn:4 -warnaserror -r:Throng.Net.dll)
    package_csharp
    cp "$built"/csharp/{Throng.Net.dll,"libthrong.$library_suffix"} .
    "${compile[@]}" -out:GameLoop.exe "$root"/bindings/csharp/Example/*.cs
    "${compile[@]}" -out:Tests.exe "$root"/tests/bindings/*.cs
    "${compile[@]}" -out:Bench.exe "$root"/tests/bench/bindings/*.cs
    shown_in_manual csharp >Shown.cs
    "${compile[@]}" Shown.cs
}

run_csharp_examples() {
    mono Shown.exe
    mono GameLoop.exe
}

csharp_lane() {
    check "C#: the assembly builds and installs" install_assembly
    last_passed || return
    check "C#: the tests, and the tape to C's hash" mono Tests.exe
    check "C#: the examples" run_csharp_examples
    check "C#: Gendarme" gendarme --quiet --config "$root/bindings/csharp/rules.xml" Throng.Net.dll ./*.exe
}

install_npm_package() {
    package_js
    echo '{}' >package.json
    npm install --silent --offline --no-audit --no-fund "$built"/throng-*.tgz
    cp "$root"/bindings/js/examples/skirmish.mjs "$root"/tests/bindings/js_package.mjs .
    shown_in_manual js >shown.mjs
}

run_js_examples() {
    node shown.mjs
    node skirmish.mjs
}

check_wasm_hashes() {
    build_wasm tests/determinism/golden
    node "$root/tests/determinism/wasi.mjs" "$built/wasm/tests/determinism/golden" scalar 1
    node "$root/tests/determinism/wasi.mjs" "$built/wasm/tests/determinism/golden" wasm 1
}

# The package and the page have passed the compiler already. The examples meet the types that were installed.
lint_js() {
    local tools=$built/js-tools/node_modules/.bin
    "$tools/tsc" --noEmit --strict --checkJs --target es2022 --module nodenext shown.mjs skirmish.mjs
    cd "$root/bindings/js" || return
    "$tools/biome" ci --colors=off --error-on-warnings . ../../tests/{bindings,determinism,bench}
}

play_page() {
    local url
    coproc SERVER { exec python3 -u -m http.server --bind 127.0.0.1 --directory "$built/page" 0 2>/dev/null; }
    # shellcheck disable=SC2064 # the server's id is known now
    trap "kill $SERVER_PID" EXIT
    read -r url <&"${SERVER[0]}"
    cp "$root/tests/bindings/page.mjs" "$built/js"
    node "$built/js/page.mjs" "$(command -v chromium-headless-shell)" "$(grep -o 'http://[^)]*' <<<"$url")" \
        "$built/pictures"
}

js_lane() {
    check "JavaScript: the package builds and installs" install_npm_package
    last_passed || return
    check "JavaScript: the tests, and the tape to C's hash" node js_package.mjs
    check "JavaScript: the examples" run_js_examples
    check "JavaScript: Biome and TypeScript" lint_js
    check "WebAssembly: the golden hash at both widths" check_wasm_hashes
    check "the page, in Chromium" play_page
}

stage_bindings() {
    local language
    build_main
    last_passed || return
    away=$(mktemp -d)
    local -x THRONG_TAPE=$away/tape THRONG_TAPE_HASH THRONG_PROGRAM=$root/build/throng
    check "the C library records a tape of commands" record_tape
    if last_passed; then
        THRONG_TAPE_HASH=$(cat "$away/hash")
        # JavaScript takes longest, so the others give way to it.
        start_lane js 0 try_language js
        start_lane python 2 try_language python
        start_lane csharp 2 try_language csharp
        for language in python csharp js; do
            join_lane "$language"
        done
    fi
    rm -rf "$away"
}
