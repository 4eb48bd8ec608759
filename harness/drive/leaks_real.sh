#!/usr/bin/env bash
# Leaks and hangs that a program makes on purpose, on a real CoreCLR.
# shellcheck source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

write_program() {
    cat >faulty.cs <<'CS'
static class Faulty
{
    static readonly List<object> kept = new();
    static void Nothing() => GC.KeepAlive(new byte[100]);
    static void Managed() => kept.Add(new byte[100]);
    static void Native() => System.Runtime.InteropServices.Marshal.AllocHGlobal(100);
    static void Files() => kept.Add(File.OpenHandle("/dev/null"));
    static void WaitForEver() => new ManualResetEventSlim().Wait();
}
CS
}

test_each_kind_of_leak_is_named() {
    write_program
    cat >leaks.yaml <<'YAML'
format: 2
title: Each leak is named
steps:
  - code: {file: faulty.cs, method: "${method}"}
  # Enough rounds for 100 bytes in each to outweigh what the runtime frees meanwhile.
  - {leaks: {rounds: 200}, reply: "${reply}"}
cases:
  nothing: {with: {method: Nothing, reply: {leaked: none}}}
  managed: {with: {method: Managed, reply: {leaked: managed-memory, managed-memory: {min: 100, max: 200}}}}
  native: {with: {method: Native, reply: {leaked: native-memory, native-memory: {min: 100, max: 200}}}}
  files: {with: {method: Files, reply: {descriptors: 1}}}
YAML
    expect_status 0 epconform run leaks.yaml --target dotnet@10
    expect_output "4 passed"
}

test_a_hang_shows_the_managed_stacks() {
    write_program
    printf 'title: Hangs\nsteps: [code: {file: faulty.cs, method: WaitForEver}]\n' >hang.yaml
    printf 'extends: dotnet@10\ndeadline-factor: 0.1\n' >target.yaml
    expect_status 1 epconform run hang.yaml --target target.yaml
    expect_output "at Faulty.WaitForEver"
    expect_output "(.NET Finalizer)"
}

build agent || exit
run_tests
