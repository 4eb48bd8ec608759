title: Each tag set is a separate time series, in whatever order the tags are given
rules: [METRIC-4]
requires: [libraries, threads]
session: {providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]}
anchors:
  - &rates {of: System.Diagnostics.Metrics/CounterRateValuePublished}
steps:
  # `hits` gets 1 with no tags, 2 with one, 4 and 8 with two tags in either order, and 16 with four.
  - code: {file: meters.cs, method: Tagged}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - code: {file: meters.cs, method: AwaitCollections, args: [1]}
expect:
  - name: series
    count: {<<: *rates, where: {instrumentName: hits}, distinct: tags, equals: 4}
  - name: untagged
    values: {<<: *rates, where: {instrumentName: hits, rate: "1"}, field: tags, are: [""]}
  - name: either-order
    values: {<<: *rates, where: {instrumentName: hits, rate: "12"}, field: tags, are: ["a=x,b=2"]}
  - name: sorted
    values: {<<: *rates, where: {instrumentName: hits, rate: "16"}, field: tags, are: ["a=Größe,b=2,c=3,d=4"]}
  # `alike` has two tag sets that could both be written as "a=1,b=2".
  - name: told-apart
    count: {<<: *rates, where: {instrumentName: alike}, distinct: tags, equals: 2}
