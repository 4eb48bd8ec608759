format: 2
title: A web service's failures and log messages are reported, and its counters add up to its work
subjects: [eventsource, counters]
rules: [PROGRAM-4]
requires: [libraries.aspnetcore, threads]
session:
  providers:
    - {name: System.Net.Http, arguments: &often EventCounterIntervalSec=5e-2}
    - {name: System.Net.Sockets, arguments: *often}
    - {name: System.Net.NameResolution, arguments: *often}
    - {name: System.Net.Security, arguments: *often}
    - {name: Microsoft.AspNetCore.Hosting, arguments: *often}
    - {name: Microsoft-AspNetCore-Server-Kestrel, arguments: *often}
    - {name: EpConform-Counters, arguments: *often}
    # 0xe asks for each of a message's three forms.
    - {name: Microsoft-Extensions-Logging, keywords: 0xe, arguments: FilterSpecs=Shop}
anchors:
  - &counter {during: idle, facts: Counter, by: Payload.Name, unmatched: events}
  - &logged {Level: 3, FactoryID: 1, LoggerName: Shop, EventId: 7, EventName: Late}
steps:
  - {code: {file: web-service.cs, method: WebService.Start, ms: 10000}, as: service}
  # Six requests on one connection, of which one throws in the service.
  - code: {file: web-service.cs, method: Call, args: [https, 2, 4], ms: 10000}
  - {code: {file: web-service.cs, method: FollowRedirect, ms: 10000}, as: redirect, reply: {result: 200}}
  - {code: {file: web-service.cs, method: DistrustCertificate, ms: 10000}, as: distrust}
  - {code: {file: web-service.cs, method: ConnectToClosedPort, ms: 10000}, as: refused}
  - code: {file: web-service.cs, method: Log, args: [12]}
  - code: {file: web-service.cs, method: WebService.Stop, ms: 10000}
  # AwaitRounds waits for the next poll of the counters, and then for that many more.
  - code: {file: ../counters/counters.cs, method: AwaitRounds, args: [1]}
  - {code: {file: ../counters/counters.cs, method: AwaitRounds, args: [2]}, as: idle}
expect:
  - name: redirect
    when: [libraries.net8-events]
    values: {of: System.Net.Http/Redirect, field: redirectUri, are: ["http://localhost:${service.plainPort}/echo"]}
  - name: statuses
    when: [libraries.net8-events]
    values: {of: System.Net.Http/ResponseHeadersStop, during: redirect, field: statusCode, are: [302, 200]}
  - name: request-failed
    when: [libraries.net8-events]
    values: {of: System.Net.Http/RequestFailed, field: exceptionMessage, are: ["${distrust.request}"]}
  - name: no-status
    when: [libraries.net8-events]
    values: {of: System.Net.Http/RequestStop, during: distrust, field: statusCode, are: [-1]}
  - name: handshake-failed
    fields:
      of: System.Net.Security/HandshakeFailed
      where: {isServer: false}
      are: {exceptionMessage: "${distrust.handshake}", elapsedMilliseconds: {min: 0.001}}
  - name: connect
    values: {of: System.Net.Sockets/ConnectStart, during: refused, field: address, are: ["${refused.address}"]}
  - name: connect-failed
    values: {of: System.Net.Sockets/ConnectFailed, during: refused, field: error, are: ["${refused.error}"]}
  - name: formatted-message
    fields: {of: Microsoft-Extensions-Logging/FormattedMessage, are: {<<: *logged, FormattedMessage: Order 12 is late}}
  - name: message
    fields:
      of: Microsoft-Extensions-Logging/Message
      are:
        <<: *logged
        Exception.TypeName: System.TimeoutException
        Exception.Message: Too slow.
        Exception.HResult: -2146233083
        Exception.VerboseMessage: "System.TimeoutException: Too slow."
        Arguments.0.Key: Order
        Arguments.0.Value: "12"
  - name: json-message
    fields:
      of: Microsoft-Extensions-Logging/MessageJson
      are:
        <<: *logged
        FormattedMessage: Order 12 is late
        ArgumentsJson: '{"Order":"12","{OriginalFormat}":"Order {Order} is late"}'
        ExceptionJson: {matches: '\{.*"Message":"Too slow\.".*\}'}
  # The client follows the redirect within one request, and the service never sees the one whose handshake fails.
  - name: client-counters
    witness:
      <<: *counter
      of: System.Net.Http/EventCounters
      text: |
        Counter: {Payload.Name: requests-started, Payload.Mean: 8, Payload.Count: 1, Payload.DisplayName: Requests Started}
        Counter: {Payload.Name: requests-started-rate, Payload.Increment: 0, Payload.DisplayRateTimeScale: "00:00:01"}
        Counter: {Payload.Name: http11-requests-queue-duration, Payload.Count: 0, Payload.DisplayUnits: ms}
        Counter: {Payload.Name: requests-failed, Payload.Mean: 1}
        Counter: {Payload.Name: current-requests, Payload.Mean: 0}
        Counter: {Payload.Name: http11-connections-current-total, Payload.Mean: 0}
        Counter: {Payload.Name: http20-connections-current-total, Payload.Mean: 0}
  - name: hosting-counters
    witness:
      <<: *counter
      of: Microsoft.AspNetCore.Hosting/EventCounters
      text: |
        Counter: {Payload.Name: total-requests, Payload.Mean: 8, Payload.Count: 1, Payload.DisplayName: Total Requests}
        Counter: {Payload.Name: requests-per-second, Payload.Increment: 0, Payload.DisplayRateTimeScale: "00:00:01"}
        Counter: {Payload.Name: failed-requests, Payload.Mean: 1}
        Counter: {Payload.Name: current-requests, Payload.Mean: 0}
  - name: kestrel-counters
    witness:
      <<: *counter
      of: Microsoft-AspNetCore-Server-Kestrel/EventCounters
      text: |
        Counter: {Payload.Name: total-connections, Payload.Mean: 3, Payload.Count: 1, Payload.DisplayName: Total Connections}
        Counter: {Payload.Name: connections-per-second, Payload.Increment: 0, Payload.DisplayRateTimeScale: "00:00:01"}
        Counter: {Payload.Name: total-tls-handshakes, Payload.Mean: 2}
        Counter: {Payload.Name: current-connections, Payload.Mean: 0}
        Counter: {Payload.Name: current-tls-handshakes, Payload.Mean: 0}
        Counter: {Payload.Name: connection-queue-length, Payload.Mean: 0}
        Counter: {Payload.Name: request-queue-length, Payload.Mean: 0}
  # Whether the service's side of the distrusted handshake fails too depends on the TLS library.
  - name: tls-counters
    witness:
      <<: *counter
      of: System.Net.Security/EventCounters
      text: |
        Counter: {Payload.Name: total-tls-handshakes, Payload.Mean: 4, Payload.Count: 1, Payload.DisplayName: Total TLS handshakes completed}
        Counter: {Payload.Name: tls-handshake-rate, Payload.Increment: 0, Payload.DisplayRateTimeScale: "00:00:01"}
        Counter: {Payload.Name: all-tls-handshake-duration, Payload.Count: 0, Payload.DisplayUnits: ms}
        Counter: {Payload.Name: failed-tls-handshakes, Payload.Mean: [1, 2]}
        Counter: {Payload.Name: current-tls-handshakes, Payload.Mean: 0}
  - name: lookup-counters
    witness:
      <<: *counter
      of: System.Net.NameResolution/EventCounters
      text: |
        Counter: {Payload.Name: dns-lookups-requested, Payload.Mean: 3, Payload.Count: 1, Payload.DisplayName: DNS Lookups Requested}
        Counter: {Payload.Name: dns-lookups-duration, Payload.Count: 0, Payload.DisplayUnits: ms}
        Counter: {Payload.Name: current-dns-lookups, Payload.Mean: 0}
  # The bodies are 10,000 bytes each way.
  - name: socket-counters
    witness:
      <<: *counter
      of: System.Net.Sockets/EventCounters
      text: |
        Counter: {Payload.Name: outgoing-connections-established, Payload.Mean: 3, Payload.Count: 1, Payload.DisplayName: Outgoing Connections Established}
        Counter: {Payload.Name: incoming-connections-established, Payload.Mean: 3}
        Counter: {Payload.Name: bytes-sent, Payload.Mean: {min: 20000, max: 39999}}
        Counter: {Payload.Name: bytes-received, Payload.Mean: {min: 20000, max: 39999}}
  # A rate begins at the first poll of its source, which may come after the first request.
  - name: client-rate
    count: {of: System.Net.Http/EventCounters, where: {Payload.Name: requests-started-rate}, sum: Payload.Increment, min: 1, max: 8}
  - name: hosting-rate
    count: {of: Microsoft.AspNetCore.Hosting/EventCounters, where: {Payload.Name: requests-per-second}, sum: Payload.Increment, min: 1, max: 8}
  - name: kestrel-rate
    count: {of: Microsoft-AspNetCore-Server-Kestrel/EventCounters, where: {Payload.Name: connections-per-second}, sum: Payload.Increment, min: 1, max: 3}
  - name: tls-rate
    count: {of: System.Net.Security/EventCounters, where: {Payload.Name: tls-handshake-rate}, sum: Payload.Increment, min: 1, max: 4}
