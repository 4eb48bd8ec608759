title: Strings arrive as UTF-16, whatever their characters
subjects: [eventsource]
rules: [PAYLOAD-2]
session:
  via: [ipc, user-events]
  providers: [EpConform-Payload]
steps:
  - write: {event: Text, text: "plain"}
  - write: {event: Text, text: "Grüße, 世界"}
  - write: {event: Text, text: "😀"}
    as: past-the-first-plane
  - write: {event: Text, text: "a \"quote\", a \\ and\ta\nbreak"}
expect:
  - values:
      of: EpConform-Payload/Text
      field: text
      are: ["plain", "Grüße, 世界", "😀", "a \"quote\", a \\ and\ta\nbreak"]
  # The surrogate pair D83D DE00, the terminator, and `after`.
  - name: surrogates
    fields: {of: EpConform-Payload/Text, during: past-the-first-plane, are: {$payload: "3dd800de000087d61200"}}
  - golden: payload/text
