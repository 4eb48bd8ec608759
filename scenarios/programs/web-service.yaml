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
  - code: {file: web-service.cs, method: WebService.Stop, ms: 10000}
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
  - name: request-bodies
    count: {of: System.Net.Http/RequestContentStop, sum: contentLength, equals: 20000}
  # One Start event (opcode 1) for each connection.
  - name: lookups
    values: {of: System.Net.NameResolution/ResolutionStart, where: {hostNameOrAddress: localhost}, field: $opcode, are: [1, 1]}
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
    values:
      of: Microsoft-AspNetCore-Server-Kestrel/ConnectionStart
      field: localEndPoint
      are: ["127.0.0.1:${service.plainPort}", "127.0.0.1:${service.securePort}"]
  - name: server-requests
    pairs:
      start: Microsoft-AspNetCore-Server-Kestrel/RequestStart
      stop: Microsoft-AspNetCore-Server-Kestrel/RequestStop
      by: requestId
      same: [connectionId, httpVersion, path, method]
      nested: false
      count: 12
  - name: server-handshake
    fields: {of: Microsoft-AspNetCore-Server-Kestrel/TlsHandshakeStop, are: {applicationProtocol: h2, sslProtocols: [Tls12, Tls13]}}
  - name: buffers
    appears:
      of: System.Buffers.ArrayPoolEventSource/BufferAllocated
      field: [bufferId, bufferSize, poolId]
      in: System.Buffers.ArrayPoolEventSource/BufferRented
  - name: awaits
    count: {of: System.Threading.Tasks.TplEventSource/TaskWaitBegin, min: 12}
