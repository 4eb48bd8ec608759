#!/usr/bin/env bash
# A user's own C#, on real runtimes.
# shellcheck disable=SC2016 source=harness/run/runlib.sh
source "$(dirname "$0")/../../harness/run/runlib.sh"

build agent agent-aot || exit

test_the_manual_s_repro_shows_its_defect() {
    expect_status 0 "$root/tools/run-page" "$root/docs/writing-a-scenario.md"
}

test_one_file_runs_on_the_oldest_and_newest_runtimes_and_in_a_native_agent() {
    write own.cs '[assembly: System.Reflection.AssemblyVersion("1.0")]' \
        'Console.WriteLine("not an answer");' \
        'await Task.Yield();' \
        'new System.Diagnostics.Tracing.EventSource("Own").Write("Ran", new { text = args[1] });' \
        'return Console.ReadLine() == null ? args.Length : -1;' \
        'static class Parts {' \
        '    static int calls;' \
        '    static object Add(long n, DayOfWeek day, bool flag) => new { sum = n + (int)day, flag, calls = ++calls };' \
        '    static void Fail() => throw new FormatException("no");' \
        '    static int Exit() { Environment.Exit(42); return 0; }' \
        '}'
    write own.yaml 'title: Own' 'session: {providers: [Own]}' 'exit: 42' 'steps:' \
        '  - {code: {file: own.cs, args: ["", "é \"x\""]}, reply: {result: 2}}' \
        '  - {code: {file: own.cs, method: Add, args: [1, Tuesday, true]}, repeat: 2, reply: {sum: 3, flag: true}}' \
        '  - {code: {file: own.cs, method: Parts.Add, args: [1, Monday, false]}, reply: {calls: 3}}' \
        '  - {code: {file: own.cs, method: Fail}, reply: {status: error, message: {starts-with: "System.FormatException: no"}}}' \
        '  - {code: {file: own.cs, method: arts.Add}, reply: {status: error, message: there is no static method arts.Add}}' \
        '  - code: {file: own.cs, method: Exit, mode: last}' \
        'expect: [{values: {of: Own/Ran, during: trace, field: text, are: ["é \"x\""]}}]'
    # NativeAOT would have to link again, which the next test has it do for every change.
    runs 0 own.yaml --target dotnet@6 --target dotnet@11 ${NIGHTLY:+--target nativeaot}
    expect_equal "$(result .outcome)" "pass pass${NIGHTLY:+ pass}"
}

# One file, so that NativeAOT links once. Each case is named for its method.
test_every_kind_of_failure_fails_the_case() {
    cat >failing.cs <<'CS'
static class Failing {
    static async Task Boom() { await Task.Delay(30); throw new FormatException("boom"); }
    static void Throws() { Thread.Sleep(30); throw new FormatException("boom"); }
    static void Asserts() => System.Diagnostics.Debug.Assert(false);
    static async ValueTask Value() => await Boom();
    static async ValueTask<int> ValueOfInt() { await Boom(); return 0; }
    static object Configured() => Boom().ConfigureAwait(false);
    static Task<Task> Nested() => Task.Factory.StartNew(Boom);
    static async void AsyncVoid() => await Boom();
    static void CallsAsyncVoid() => AsyncVoid();
    static void Unobserved() => _ = Boom();
    static IEnumerable<int> Iterator() { yield return 1; }
    static void Exits() => Environment.Exit(0);
    static void SetsExitCode() => Environment.ExitCode = 3;
    static int Main() => 3;
    static async ValueTask<int> Seven() { await Task.Delay(1); return 7; }
    static async void Quiet() { try { await Boom(); } catch (FormatException) { } }
}
CS
    local method cases=('  background-throws: {with: {method: Throws, mode: background}}'
        '  background-main: {with: {method: Main, mode: background}}')
    for method in Asserts Value ValueOfInt Configured Nested AsyncVoid CallsAsyncVoid Unobserved Iterator Exits \
        SetsExitCode Main; do
        cases+=("  ${method,,}: {with: {method: $method, mode: call}}")
    done
    write failing.yaml 'title: Failing' 'steps: [{code: {file: failing.cs, method: "${method}", mode: "${mode}"}}]' \
        'cases:' "${cases[@]}"
    write sound.yaml 'title: Sound' 'steps:' \
        '  - {code: {file: failing.cs, method: Seven}, reply: {result: 7}}' \
        '  - {code: {file: failing.cs, method: Quiet}}' \
        '  - {code: failing.cs, as: main}' \
        '  - {code: failing.cs, reply: {result: "${main.result}"}}'
    runs 1 failing.yaml sound.yaml --target dotnet@11 --target nativeaot
    expect_equal "$(result '"\(.scenario)=\(.outcome)"' | tr ' ' '\n' | sort | uniq -c | xargs)" '28 failing=fail 2 sound=pass'
    expect_output 'Main returns 3'
    expect_output 'Unobserved task exception. System.FormatException: boom'
}

test_a_compiler_error_and_an_exception_name_their_lines() {
    write own.yaml 'title: Own' 'steps: [{code: own.cs}]'
    write own.cs 'int fine = 1;' '  Missing(fine);'
    expect_status 2 epconform run own.yaml --target dotnet
    expect_output 'own.cs:2:3: CS0103'
    write own.cs '// The next line throws.' 'throw new FormatException("no");'
    runs 1 own.yaml --target dotnet
    expect_output 'System.FormatException: no (at own.cs:2)'
}

# The assembly is the compiler's own build of the file, under another name.
test_a_built_assembly_with_a_later_api_runs_wherever_that_is() {
    write later.cs 'static class Later { static bool Run() => TimeProvider.System.GetTimestamp() > 0; }'
    EPCONFORM_ARGUMENT=later.cs EPCONFORM_FOLDER=. dotnet "$root/build/lib/epconform/compiler/epconform-compile.dll"
    mv later_*.dll built.dll
    write own.yaml 'title: Own' 'steps: [{code: {assembly: built.dll, method: Run}, reply: {result: true}}]'
    runs 1 own.yaml --target dotnet@6 --target dotnet@8
    expect_equal "$(result .outcome)" 'fail pass'
    expect_output TimeProvider
}

test_a_junk_library_is_caught() {
    local real version
    real=$("$root/tools/dotnet-root" 10)
    cp -RL --symbolic-link "$real" broken
    cp --remove-destination "$real/dotnet" broken
    version=broken/shared/Microsoft.NETCore.App/$(build_of 10)
    rm "$version/System.Diagnostics.DiagnosticSource.dll"
    echo junk >"$version/System.Diagnostics.DiagnosticSource.dll"
    runs 1 metrics/each-instrument bridge/events counters/each-kind --target dotnet:broken
    expect_outcomes bridge/events=fail counters/each-kind=pass metrics/each-instrument=fail
}

test_a_file_of_one_s_own_can_be_a_web_service() {
    write web.cs 'var app = WebApplication.Create();' 'app.Urls.Add("http://127.0.0.1:0");' 'await app.StartAsync();' 'await app.StopAsync();'
    write web.yaml 'title: Web' 'session: {providers: [Microsoft.AspNetCore.Hosting]}' 'steps: [code: {file: web.cs, ms: 20000}]' \
        'expect: [count: {of: Microsoft.AspNetCore.Hosting/HostStart, equals: 1}]'
    expect_status 0 epconform run web.yaml --target dotnet@11
}

run_tests
