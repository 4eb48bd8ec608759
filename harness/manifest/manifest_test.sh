#!/usr/bin/env bash
# --manifest and `manifest diff`.
# shellcheck disable=SC2016 source=tools/testlib.sh
source "$(dirname "$0")/../../tools/testlib.sh"

manifest=$root/fixtures/manifests/sample.man
trace=$root/fixtures/traces/format-4.nettrace

edit() {
    sed "$1" "$manifest" >new.man
    ! cmp -s "$manifest" new.man || fail "$1 changes nothing"
}

# expect_changes STATUS EDIT KINDS [WORDS]: the edit gives these kinds of change, and no others.
expect_changes() {
    edit "$2"
    expect_status "$1" epconform manifest diff --json "$manifest" new.man
    expect_equal "$(jq -r '[.changes[].kind] | unique | join(" ")' output)" "$3"
    expect_status "$1" epconform manifest diff --all "$manifest" new.man
    expect_output "${4:-}"
}

# expect_refusal EDIT WORDS
expect_refusal() {
    edit "$1"
    expect_status 2 epconform manifest diff "$manifest" new.man
    expect_output "$2"
}

test_a_manifest_decodes_enums_structs_and_counted_arrays() {
    expect_status 0 epconform dump --manifest "$manifest" "$trace"
    expect_output '/Pause Why=Collect Count=5 ClrInstanceID=0'
    expect_output '/Edges Raw=[0, 0, 0, 0] Total=1 Instance=[0, 0] Links=[{To=0x5000, Slot=0}]'
    expect_output '/ThreadSample Type=Managed'
    expect_status 0 epconform stat --manifest - "$trace" <"$manifest"
    expect_output '/Edges'
    expect_status 0 epconform manifest diff - "$manifest" < <(cat "$manifest")
    expect_status 2 epconform stat --manifest - -
    expect_output 'only one of the files can be standard input'
}

test_a_large_enum_names_a_value_by_its_first_member() {
    local others
    others=$(printf '<map value="%d" message="$(string.Pause)"/>' {60..2} 0)
    edit "s|<map value= .*/>|$others&<map value=\"1\" message=\"\$(string.Pause)\"/>|"
    expect_status 0 epconform dump --manifest new.man "$trace"
    expect_output 'Why=Collect'
    expect_status 0 epconform manifest diff --json "$manifest" new.man
    expect_equal "$(jq '.changes | length' output)" 60
}

test_check_holds_a_trace_to_the_manifest() {
    expect_status 0 epconform check --manifest "$manifest" "$trace"
    edit '/name="ClrInstanceID"/d'
    expect_status 1 epconform check --manifest new.man "$trace"
    expect_output 'Pause version 1: the payload has 10 bytes, and its fields take only 8'
    expect_status 0 epconform dump --json --manifest new.man --event Pause "$trace"
    expect_equal "$(jq -r .payload output)" 01000000050000000000
}

test_check_compares_level_keywords_and_version() {
    edit 's/win:Informational/win:Verbose/'
    expect_status 1 epconform check --manifest new.man "$trace"
    expect_output 'Pause version 1: its level is 4, and the manifest says 5'
    edit 's/mask="0x1"/mask="0x100"/'
    expect_status 1 epconform check --manifest new.man "$trace"
    expect_output 'Pause version 1: its keywords are 0x1, and the manifest says 0x100'
    local version
    for version in 0 2; do
        edit "/Pause_V1/s/version=\"1\"/version=\"$version\"/"
        expect_status 1 epconform check --manifest new.man "$trace"
        expect_output 'version 1: the manifest has no such version'
    done
}

test_check_refuses_a_manifest_that_matches_no_event() {
    edit 's/Microsoft-Windows-DotNETRuntime/Other/'
    expect_status 2 epconform check --manifest "$manifest" --manifest new.man "$trace"
    expect_output 'new.man declares none of the events in'
}

test_a_manifest_may_be_in_the_encoding_that_it_declares() {
    local pair
    for pair in ISO-8859-1:é windows-1252:€; do
        edit "1s/encoding=\"[^\"]*\"/encoding=\"${pair%:*}\"/; s/\"Slot\"/\"Sl${pair#*:}t\"/"
        iconv -f UTF-8 -t "${pair%:*}" new.man >narrow.man
        expect_status 0 epconform dump --manifest narrow.man "$trace"
        expect_output "Sl${pair#*:}t=0"
        expect_status 0 epconform manifest diff new.man narrow.man
    done
}

test_how_a_manifest_was_saved_makes_no_difference() {
    { printf '\xef\xbb\xbf' && sed 's/$/\r/' "$manifest"; } >'bom é.man'
    iconv -t UTF-16 "$manifest" >wide.man
    expect_status 0 epconform manifest diff 'bom é.man' wide.man
    expect_output '0 breaking, 0 compatible, 0 already wrong'
}

test_changed_fields_need_a_new_version() {
    expect_changes 1 '/name="ClrInstanceID"/d' 'field-removed wrong-insertion' \
        'new.man:7: breaking: Microsoft-Windows-DotNETRuntime/Pause_V1 (id 9, version 1): the field ClrInstanceID was removed'
    expect_output 'its message has ClrInstanceID=%3, which is no field'
    expect_changes 1 '/name="To"/{h;d}; /name="Slot"/G' field-moved 'Links.Slot now comes before To'
    expect_changes 1 's/win:Int32/win:Int64/' field-retyped 'Links.Slot was i32 and is now i64'
    expect_changes 1 's/count="2"/count="Total"/' field-retyped 'was u8[2] and is now u8[Total]'
    expect_changes 1 's/"Slot"/"Place"/' field-renamed 'is now called Place'
    expect_changes 1 '/name="Raw"/i <data name="First" inType="win:GUID"/>' field-added 'added in place 1'
    expect_changes 0 's/win:Int32/win:Int64/; s/"Edges" level/"Edges_V1" version="1" level/' \
        'version-added version-replaced'
}

test_ids_belong_to_their_events() {
    expect_changes 1 's/value="19"/value="20"/' 'event-added id-changed' 'it now has the id 20'
    expect_changes 1 '/value="19"/d' event-removed
    expect_changes 1 's/symbol="Edges"\(.*\)template="Edges"/symbol="Other"\1/' id-reused 'this id belonged to Edges'
    expect_changes 1 '/value="19"/a <event value="19" symbol="Twin"/>' id-reused 'Edges on line 8 has the same id'
    expect_changes 0 's/symbol="Edges"/symbol="Links"/' event-renamed
}

test_what_sessions_filter_by_must_stay() {
    expect_changes 1 's/win:Verbose/win:Error/' level-changed 'was win:Verbose (5) and is now win:Error (2)'
    expect_changes 1 's/GC  Heap/GC/' keywords-changed 'were 0x100001 and are now 0x1'
    expect_changes 1 's/0x100000/0x200000/' 'keyword-changed keywords-changed'
    expect_changes 1 's/value="10"/value="11"/' opcode-changed
    expect_changes 1 's/e13c0d23/e13c0d24/' guid-changed
    expect_changes 1 's/DotNETRuntime"/Other"/' 'provider-added provider-removed'
    expect_changes 1 's/value= "0x1"/value="2"/' 'value-added value-changed'
}

test_standard_names_have_the_values_that_windows_gives_them() {
    expect_changes 1 's/win:Start/win:Send/' opcode-changed 'was win:Start (1) and is now win:Send (9)'
    expect_changes 1 's/win:Start/win:Receive/' opcode-changed 'is now win:Receive (240)'
    expect_changes 1 's/GC  Heap/& win:ResponseTime/' keywords-changed 'are now 0x1000000100001'
    expect_changes 1 's/symbol="Edges"/& channel="c"/; s|<opcodes>|<channels><importChannel chid="c" name="Application"/></channels>&|' \
        channel-changed 'is now Application (9)'
    expect_changes 1 's/symbol="Edges"/& task="T"/; s|<opcodes>|<tasks><task name="T" value="4"/></tasks>&|' \
        task-changed 'was win:None (0) and is now T (4)'
    expect_changes 0 's/win:Start/Begin/; s|<opcodes>|&<opcode name="Begin" value="1"/>|' ''
    expect_changes 0 's/win:Verbose/Chatty/; s|<opcodes>|<levels><level name="Chatty" value="5"/></levels>&|' ''
}

# describe_marker EDIT: the host's marker event, as a manifest with that edit declares it.
describe_marker() {
    sed "$1" >marker.man <<'XML'
<instrumentationManifest><provider name="EpConform-Marker">
  <events><event value="1" symbol="Mark" template="T"/></events>
  <templates><template tid="T"><data name="name" inType="win:UnicodeString"/></template></templates>
</provider></instrumentationManifest>
XML
}

test_check_compares_the_metadata_of_an_event_source() {
    echo 'mark name=a' | DOTNET_EnableEventPipe=1 DOTNET_EventPipeOutputPath=trace \
        DOTNET_EventPipeConfig=EpConform-Marker:0:4 "$root/build/bin/host-coreclr-like" >answers
    describe_marker ''
    expect_status 0 epconform check --manifest marker.man trace
    local edit words
    while IFS='|' read -r edit words; do
        describe_marker "$edit"
        expect_status 1 epconform check --manifest marker.man trace
        expect_output "$words"
    done <<'EDITS'
s/win:UnicodeString/win:Int32/|the field name was i32 and is now string
s/"name"/"label"/|the field label is now called name
s/template="T"//|the field name was added
s/value="1"/value="2"/|its id is 1, and the manifest says 2
s/symbol=/opcode="win:Send" &/|its opcode is 0, and the manifest says 9
EDITS
}

test_a_name_cannot_give_a_command_to_a_ci_log() {
    expect_changes 1 's/"Slot"/"##vso[x]"/' field-renamed 'is now called \x23#vso[x]'
}

test_a_wrong_insertion_counts_only_when_it_is_new() {
    expect_changes 1 's/<Count> %2/<Count> %3/' wrong-insertion \
        'new.man:20: breaking: Microsoft-Windows-DotNETRuntime/Pause_V1 (id 9, version 1): its UserData has Count=%3, which is the field ClrInstanceID'
    expect_status 0 epconform manifest diff new.man new.man
    expect_output '0 breaking, 0 compatible, 1 already wrong; --all lists them'
    expect_changes 0 's/Count=%2/Amount=%2/' ''
}

test_a_bad_manifest_is_refused_with_its_place() {
    expect_refusal 's|</maps>|</map>|' 'new.man:14:9: mismatched tag'
    expect_refusal '1a <!DOCTYPE x [<!ENTITY a "b">]>' 'may not have a DOCTYPE'
    expect_refusal "s|<maps>|$(printf '<a>%.0s' {1..40})|" 'may nest at most 32 deep'
    expect_refusal 's/provider/supplier/' 'it has no <provider>'
    expect_refusal 's/template="Edges"/template="Edgs"/' "new.man:8: the provider has no template 'Edgs'; did you mean 'Edges'?"
    expect_refusal 's/GC  Heap/GC Haep/' "no keyword 'Haep'"
    expect_refusal 's/win:Int32/win:Int33/' "the type 'win:Int33' is not one that EventPipe writes"
    expect_refusal 's/count="Total"/count="Raw"/' "no integer field called 'Raw' comes before 'Links'"
    expect_refusal 's/count="2"/length="Total" count="2"/' 'its length must be a number'
    expect_refusal 's/value="19"/value="70000"/' "value should be a number up to 65535, not '70000'"
    expect_refusal 's/ inType="win:Pointer"//' "<data> needs the attribute 'inType'"
    expect_refusal "s|<struct |$(printf '<a/>%.0s' {1..300})&|" 'at most 256 fields'
    expect_status 2 epconform stat --manifest absent.man "$trace"
    expect_output absent.man
}

run_tests
