format: 2
title: An ASP.NET Core service and its HttpClient report each request, connection, handshake and name lookup
subjects: [eventsource]
rules: [PROGRAM-1, PROGRAM-2]
requires: [libraries.aspnetcore, threads]
# Tiered compilation is the runtime's default, but the agent's runtimeconfig.json turns it off.
env: {DOTNET_TieredCompilation: "1"}
session:
  rundown: true
  providers:
    - Microsoft-Windows-DotNETRuntime:gc+loader+jit+exception+contention+threading+compilation:5
    - System.Threading.Tasks.TplEventSource:TaskTransfer+Tasks+TasksFlowActivityIds:4
    - System.Buffers.ArrayPoolEventSource
    - System.Net.Http
    - System.Net.Sockets
    - System.Net.NameResolution
    - System.Net.Security
    - Microsoft.AspNetCore.Hosting
    - Microsoft-AspNetCore-Server-Kestrel
anchors:
  # Each Call posts 1000 to 4000 bytes to /echo in four requests, and gets /missing and /fail: 12 requests in all.
  - &served {bytes: 10000, missing: 404, failed: 500}
steps:
  - {code: {file: web-service.cs, method: WebService.Start, ms: 10000}, as: service}
  - {code: {file: web-service.cs, method: Call, args: [http, 1, 4], ms: 10000}, as: plain, rule: PROGRAM-1, reply: *served}
  - {code: {file: web-service.cs, method: Call, args: [https, 2, 4], ms: 10000}, as: secure, rule: PROGRAM-1, reply: *served}
  - {code: {file: web-service.cs, method: WebService.Stop, ms: 10000}, as: seen}
expect:
  - name: client-requests
    pairs: {start: System.Net.Http/RequestStart, stop: System.Net.Http/RequestStop, by: $activity-path, nested: false, count: 12}
  - name: plain-requests
    fields:
      of: System.Net.Http/RequestStart
      during: plain
      # versionPolicy 2 is RequestVersionExact.
      are: {scheme: http, host: localhost, port: "${service.plainPort}", pathAndQuery: [/echo, /missing, /fail], versionMajor: 1, versionMinor: 1, versionPolicy: 2}
  - name: secure-requests
    fields:
      of: System.Net.Http/RequestStart
      during: secure
      are: {scheme: https, host: localhost, port: "${service.securePort}", versionMajor: 2, versionMinor: 0}
  - name: client-connections
    values: {of: System.Net.Http/ConnectionEstablished, field: versionMajor, are: [1, 2]}
  - name: client-addresses
    when: [libraries.net8-events]
    witness:
      of: System.Net.Http/ConnectionEstablished
      facts: Connection
      text: |
        Connection: {scheme: http, host: localhost, port: ${service.plainPort}, remoteAddress: {ends-with: 127.0.0.1}, versionMinor: 1}
        Connection: {scheme: https, host: localhost, port: ${service.securePort}, remoteAddress: {ends-with: 127.0.0.1}, versionMinor: 0}
  - name: used-connections
    when: [libraries.net8-events]
    count: {of: System.Net.Http/RequestHeadersStart, distinct: connectionId, equals: 2}
  - name: known-connections
    when: [libraries.net8-events]
    appears: {of: System.Net.Http/RequestHeadersStart, field: connectionId, in: System.Net.Http/ConnectionEstablished}
  - name: closed-connections
    when: [libraries.net8-events]
    pairs: {start: System.Net.Http/ConnectionEstablished, stop: System.Net.Http/ConnectionClosed, by: connectionId, nested: false, count: 2}
  - name: statuses
    when: [libraries.net8-events]
    values: {of: System.Net.Http/RequestStop, during: plain, field: statusCode, are: [404, 200, 200, 200, 200, 500]}
  - name: queued
    fields: {of: System.Net.Http/RequestLeftQueue, during: plain, are: {versionMajor: 1, versionMinor: 1, timeOnQueueMilliseconds: {min: 0.0001}}}
  # A start and a stop for each request.
  - name: request-headers
    count: {of: [System.Net.Http/RequestHeadersStart, System.Net.Http/RequestHeadersStop], equals: 24}
  - name: response-headers
    count: {of: [System.Net.Http/ResponseHeadersStart, System.Net.Http/ResponseHeadersStop], equals: 24}
  - name: response-bodies
    count: {of: [System.Net.Http/ResponseContentStart, System.Net.Http/ResponseContentStop], equals: 24}
  - name: request-bodies
    count: {of: System.Net.Http/RequestContentStop, sum: contentLength, equals: 20000}
  # One Start event (opcode 1) for each connection.
  - name: lookups
    values: {of: System.Net.NameResolution/ResolutionStart, where: {hostNameOrAddress: localhost}, field: $opcode, are: [1, 1]}
  - name: lookups-end
    count: {of: System.Net.NameResolution/ResolutionStop, equals: 2}
  # A socket address as .NET prints it: two bytes of port, and then 127.0.0.1.
  - name: accepts
    fields: {of: System.Net.Sockets/AcceptStart, are: {address: {matches: 'InterNetwork:16:\{\d+,\d+,127,0,0,1(,0){8}\}'}}}
  - name: accepts-end
    count: {of: System.Net.Sockets/AcceptStop, same-as: System.Net.Sockets/AcceptStart}
  # Stopping the service aborts its two accepts: 995 is SocketError.OperationAborted.
  - name: accepts-aborted
    values: {of: System.Net.Sockets/AcceptFailed, field: error, are: [995, 995]}
  - name: connects
    count: {of: System.Net.Sockets/ConnectStop, same-as: System.Net.Sockets/ConnectStart}
  - name: handshakes
    values: {of: System.Net.Security/HandshakeStart, field: isServer, are: [[true, false], [true, false]]}
  - name: server-name
    values: {of: System.Net.Security/HandshakeStart, where: {isServer: false}, field: targetHost, are: [localhost]}
  # TLS 1.2 and 1.3.
  - name: protocols
    values: {of: System.Net.Security/HandshakeStop, field: protocol, are: [&modern [3072, 12288], *modern]}
  - name: host
    order: {events: [Microsoft.AspNetCore.Hosting/HostStart, Microsoft.AspNetCore.Hosting/HostStop]}
  - name: hosted-requests
    pairs: {start: Microsoft.AspNetCore.Hosting/RequestStart, stop: Microsoft.AspNetCore.Hosting/RequestStop, by: $activity-path, nested: false, count: 12}
  - name: echoes
    count: {of: Microsoft.AspNetCore.Hosting/RequestStart, where: {method: POST, path: /echo}, equals: 8}
  - name: unhandled
    count: {of: Microsoft.AspNetCore.Hosting/UnhandledException, equals: 2}
  - name: server-connections
    pairs:
      start: Microsoft-AspNetCore-Server-Kestrel/ConnectionStart
      stop: Microsoft-AspNetCore-Server-Kestrel/ConnectionStop
      by: connectionId
      nested: false
      count: 2
  - name: server-ports
    witness: {of: Microsoft-AspNetCore-Server-Kestrel/ConnectionStart, text: "${seen.result}", facts: Connection}
  - name: served
    witness: {of: Microsoft-AspNetCore-Server-Kestrel/RequestStart, text: "${seen.result}", facts: Request, by: requestId}
  - name: configuration
    fields:
      of: Microsoft-AspNetCore-Server-Kestrel/Configuration
      are: {configuration: {starts-with: "{", contains: "https://127.0.0.1:${service.securePort}", ends-with: "}"}, instanceId: "${service.server}"}
  - name: server-requests
    pairs:
      start: Microsoft-AspNetCore-Server-Kestrel/RequestStart
      stop: Microsoft-AspNetCore-Server-Kestrel/RequestStop
      by: requestId
      same: [connectionId, httpVersion, path, method]
      nested: false
      count: 12
  - name: secured-connection
    appears:
      of: [Microsoft-AspNetCore-Server-Kestrel/TlsHandshakeStart, Microsoft-AspNetCore-Server-Kestrel/TlsHandshakeStop]
      field: connectionId
      in: {of: Microsoft-AspNetCore-Server-Kestrel/RequestStart, where: {httpVersion: HTTP/2}}
  - name: server-protocols
    values: {of: Microsoft-AspNetCore-Server-Kestrel/TlsHandshakeStart, field: sslProtocols, are: [None]}
  - name: server-handshake
    fields: {of: Microsoft-AspNetCore-Server-Kestrel/TlsHandshakeStop, are: {applicationProtocol: h2, sslProtocols: [Tls12, Tls13]}}
  - name: buffers
    count: {of: System.Buffers.ArrayPoolEventSource/BufferAllocated, min: 1}
  - name: awaits
    count: {of: System.Threading.Tasks.TplEventSource/TaskWaitBegin, min: 12}
