#include "check/alteration.h"

#include "base/number.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// The edits that are always tried. Each word in the check's YAML adds three more.
enum {
    ONE_MORE,  // or a character at the end
    ONE_FEWER, // or a character in front
    NOTHING,   // 0, or no text
    GREATEST,  // or a long text
    LEAST,     // or a short one
    TOGGLE,
    FIRST_WORD,
    CHOICES_PER_WORD = 3,
    LONG_TEXT = 100000,
    BLANK_DEPTH = 1024,
};

size_t alteration_choices(const struct alteration *alteration)
{
    return FIRST_WORD + CHOICES_PER_WORD * alteration->words.count;
}

static bool visit_copies(const struct walk *walk, const struct nettrace_event *event,
                         uint64_t count)
{
    bool continues = true;
    for (uint64_t i = 0; continues && i < count; i++)
        continues = walk->visit(walk->context, event);
    return continues;
}

bool alteration_begin(const struct alteration *alteration, const struct walk *walk)
{
    return alteration->kind != ALTER_ADD ||
           visit_copies(walk, alteration->event, alteration->copies);
}

static bool applies(const struct alteration *alteration, const struct nettrace_event *event)
{
    return !alteration->event || alteration->event->offset == event->offset;
}

bool alteration_visit(const struct alteration *alteration, const struct walk *walk,
                      struct nettrace_event *event)
{
    static const uint64_t zero_frames[BLANK_DEPTH];
    if (alteration->kind == ALTER_SWAP && event->offset == alteration->other->offset)
        return walk->visit(walk->context, alteration->event);
    switch (applies(alteration, event) ? alteration->kind : ALTER_NOTHING) {
    case ALTER_DROP:
        return true;
    case ALTER_REPEAT:
        return visit_copies(walk, event, 1 + alteration->copies);
    case ALTER_SWAP:
        return walk->visit(walk->context, alteration->other);
    case ALTER_CUT_STACK:
        event->stack_depth = 0;
        break;
    case ALTER_BLANK_STACK:
        event->stack = zero_frames;
        event->stack_depth = event->stack_depth < BLANK_DEPTH ? event->stack_depth : BLANK_DEPTH;
        break;
    case ALTER_TIME_SCALE:
        event->timestamp =
            (uint64_t)fmin((double)event->timestamp * alteration->time_factor, 0x1p63);
        break;
    default:
        break;
    }
    return walk->visit(walk->context, event);
}

const struct edit *alteration_find_edit(const struct alteration *alteration,
                                        const struct nettrace_event *event, const char *field)
{
    for (size_t i = 0; alteration && i < alteration->edit_count; i++) {
        if (strcmp(alteration->edits[i].field, field) == 0 && applies(alteration, event))
            return &alteration->edits[i];
    }
    return NULL;
}

bool alteration_toggles(const struct edit *edit)
{
    return edit->choice == TOGGLE;
}

static const char *word_of(const struct alteration *alteration, const struct edit *edit)
{
    return alteration->words.items[(edit->choice - FIRST_WORD) / CHOICES_PER_WORD];
}

static bool read_name(const struct nettrace_enum *names, const char *word, uint64_t *value)
{
    if (names && names->is_flags && !isdigit((unsigned char)*word))
        return catalogue_parse_flags(names, word, value, &(struct error){0});
    return nettrace_enum_value(names, word, value);
}

long double alteration_edit_number(const struct alteration *alteration, const struct edit *edit,
                                   const struct nettrace_field *type, long double number)
{
    struct number_range range = matcher_range_of(type);
    const long double plain[FIRST_WORD] = {[ONE_MORE] = number + 1,
                                           [ONE_FEWER] = number - 1,
                                           [GREATEST] = range.most,
                                           [LEAST] = range.least,
                                           [TOGGLE] = number};
    long double edited = number;
    uint64_t named;
    if (edit->choice < FIRST_WORD)
        edited = plain[edit->choice];
    else if (type && read_name(type->names, word_of(alteration, edit), &named))
        edited = (long double)named;
    else if (matcher_read_number(word_of(alteration, edit), &edited))
        edited += (long double)((edit->choice - FIRST_WORD) % CHOICES_PER_WORD) - 1;
    bool fits = edited >= range.least && edited <= range.most &&
                (!range.is_whole || edited == floorl(edited));
    return fits ? edited : number;
}

void alteration_edit_text(const struct alteration *alteration, const struct edit *edit,
                          struct text *text)
{
    // A word takes the text's place, or goes after it or before it, as a character does.
    static const size_t like[CHOICES_PER_WORD] = {LEAST, ONE_MORE, ONE_FEWER};
    bool has_word = edit->choice >= FIRST_WORD;
    size_t choice = has_word ? like[(edit->choice - FIRST_WORD) % CHOICES_PER_WORD] : edit->choice;
    struct text edited = {0};
    text_format(&edited, "%s%s%s", choice == ONE_MORE ? text_string(text) : "",
                has_word            ? word_of(alteration, edit)
                : choice == NOTHING ? ""
                                    : "?",
                choice == ONE_FEWER ? text_string(text) : "");
    while (choice == GREATEST && edited.length < LONG_TEXT && !edited.failed)
        text_append(&edited, "????????");
    text_free(text);
    *text = edited;
}

static void edit_entry(const struct alteration *alteration, const struct edit *edit,
                       const char *value, struct record *edited)
{
    static const struct nettrace_field signed_number = {.encoding = NETTRACE_AS_SIGNED, .size = 8};
    uint64_t whole;
    if (!value || alteration_toggles(edit)) {
        if (!value)
            record_set(edited, edit->field, "?");
    } else if (*value != '-' && !number_parse_unsigned(value, &whole)) {
        struct text text = {0};
        text_append(&text, value);
        alteration_edit_text(alteration, edit, &text);
        record_set(edited, edit->field, text_string(&text));
        text_free(&text);
    } else {
        // What is a number stays one, and a count stays a count.
        long double number = 0;
        matcher_read_number(value, &number);
        long double other =
            alteration_edit_number(alteration, edit, number < 0 ? &signed_number : NULL, number);
        if (other == number)
            record_set(edited, edit->field, value);
        else
            record_format(edited, edit->field, "%.0Lf", other);
    }
}

void alteration_edit_record(const struct alteration *alteration, const struct record *record,
                            struct record *edited)
{
    const struct edit *edit = alteration && alteration->edit_count > 0 ? alteration->edits : NULL;
    ARRAY_FOR_EACH(const struct record_entry, entry, &record->entries) {
        if (!edit || strcmp(entry->key, edit->field) != 0)
            record_set(edited, entry->key, entry->value);
    }
    if (edit)
        edit_entry(alteration, edit, record_get(record, edit->field), edited);
    edited->failed |= record->failed;
}
