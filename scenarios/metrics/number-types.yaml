title: A Counter<T> of any numeric type reports its value in the invariant culture
rules: [METRIC-2]
requires: [libraries, threads]
session: {providers: [{name: System.Diagnostics.Metrics, keywords: TimeSeriesValues, arguments: "SessionId=one;Metrics=EpConform.Metrics;RefreshInterval=1e-1"}]}
steps:
  - code: {file: meters.cs, method: UseDecimalComma}
  - code: {file: meters.cs, method: EachNumberType}
  # AwaitCollections waits for the next collection of metrics, and then for that many more.
  - code: {file: meters.cs, method: AwaitCollections, args: [1]}
expect:
  - count:
      of: System.Diagnostics.Metrics/CounterRateValuePublished
      # One value for each of byte, short, int, long, float, double and decimal.
      where: {rate: ["255", "32767", "2147483647", "1099511627776", "0.25", "0.125", "1.5"]}
      distinct: rate
      equals: 7
