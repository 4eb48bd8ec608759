using System.Collections.Concurrent;
using System.Net;
using System.Net.Security;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using Microsoft.AspNetCore.Server.Kestrel.Core;
using Microsoft.Extensions.Options;

/// <summary>An ASP.NET Core service, and a client that calls it on the loopback address.</summary>
static class WebService
{
    // What the service saw, as lines for the check `witness`.
    static readonly ConcurrentQueue<string> facts = new();
    static WebApplication? service;
    static X509Certificate2? certificate;
    static int plainPort, securePort;

    static async Task<object> Start()
    {
        certificate = MakeCertificate();
        WebApplicationBuilder builder = WebApplication.CreateBuilder(new[] { "--hostBuilder:reloadConfigOnChange=false" });
        builder.Logging.ClearProviders().AddEventSourceLogger();
        ListenOptions? plain = null, secure = null;
        builder.WebHost.ConfigureKestrel(kestrel =>
        {
            kestrel.Listen(IPAddress.Loopback, 0, options => plain = options);
            kestrel.Listen(IPAddress.Loopback, 0, options => (secure = options).UseHttps(certificate));
        });
        service = builder.Build();
        service.Run(Answer);
        await service.StartAsync();
        (plainPort, securePort) = (plain!.IPEndPoint!.Port, secure!.IPEndPoint!.Port);
        return new { plainPort, securePort, server = service.Services.GetRequiredService<IOptions<KestrelServerOptions>>().Value.GetHashCode() };
    }

    static async Task Answer(HttpContext context)
    {
        Describe(context);
        await Task.Yield();
        if (context.Request.Path == "/fail")
            throw new InvalidOperationException("The order cannot be served.");
        if (context.Request.Path == "/echo")
            await context.Request.Body.CopyToAsync(context.Response.Body);
        else if (context.Request.Path == "/moved")
            context.Response.Redirect("/echo");
        else
            context.Response.StatusCode = StatusCodes.Status404NotFound;
    }

    static void Describe(HttpContext context)
    {
        (ConnectionInfo connection, HttpRequest request) = (context.Connection, context.Request);
        facts.Enqueue($"Connection: {{connectionId: '{connection.Id}', localEndPoint: '{connection.LocalIpAddress}:{connection.LocalPort}', " +
            $"remoteEndPoint: '{connection.RemoteIpAddress}:{connection.RemotePort}'}}");
        facts.Enqueue($"Request: {{connectionId: '{connection.Id}', requestId: '{context.TraceIdentifier}', httpVersion: '{request.Protocol}', " +
            $"path: '{request.Path}', method: {request.Method}}}");
    }

    /// <summary>One connection, on which go the echoes, a request for a missing page, and one that throws.</summary>
    static async Task<object> Call(string scheme, int httpVersion, int echoes)
    {
        using HttpClient client = MakeClient(scheme, scheme == "https" ? securePort : plainPort, httpVersion, certificate);
        using HttpResponseMessage missing = await client.GetAsync("/missing");
        long[] echoed = await Task.WhenAll(Enumerable.Range(1, echoes).Select(number => Echo(client, number * 1000)));
        using HttpResponseMessage failed = await client.GetAsync("/fail");
        return new { bytes = echoed.Sum(), missing = (int)missing.StatusCode, failed = (int)failed.StatusCode };
    }

    static HttpClient MakeClient(string scheme, int port, int httpVersion, X509Certificate2? trusted) => new(new SocketsHttpHandler
    {
        UseProxy = false,
        MaxConnectionsPerServer = 1,
        SslOptions = new SslClientAuthenticationOptions { RemoteCertificateValidationCallback = (_, shown, _, _) => trusted?.Equals(shown) == true },
    })
    {
        BaseAddress = new Uri($"{scheme}://localhost:{port}"),
        DefaultRequestVersion = httpVersion == 2 ? HttpVersion.Version20 : HttpVersion.Version11,
        DefaultVersionPolicy = HttpVersionPolicy.RequestVersionExact,
    };

    static async Task<int> FollowRedirect()
    {
        using HttpClient client = MakeClient("http", plainPort, 1, null);
        using HttpResponseMessage response = await client.GetAsync("/moved");
        return (int)response.StatusCode;
    }

    static async Task<object> DistrustCertificate()
    {
        using HttpClient client = MakeClient("https", securePort, 1, null);
        HttpRequestException failure = await Failure<HttpRequestException>(client.GetAsync("/echo"));
        return new { request = failure.Message, handshake = failure.InnerException!.Message };
    }

    /// <summary>The port is this program's own, and nothing listens on it.</summary>
    static async Task<object> ConnectToClosedPort()
    {
        using Socket closed = new(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp),
            client = new(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        closed.Bind(new IPEndPoint(IPAddress.Loopback, 0));
        SocketException failure = await Failure<SocketException>(client.ConnectAsync(closed.LocalEndPoint!));
        return new { address = closed.LocalEndPoint!.Serialize().ToString(), error = (int)failure.SocketErrorCode };
    }

    static async Task<T> Failure<T>(Task attempt) where T : Exception
    {
        try
        {
            await attempt;
        }
        catch (T failure)
        {
            return failure;
        }
        throw new InvalidOperationException("The attempt was to fail.");
    }

    static void Log(int order) => service!.Services.GetRequiredService<ILoggerFactory>().CreateLogger("Shop")
        .LogWarning(new EventId(7, "Late"), new TimeoutException("Too slow."), "Order {Order} is late", order);

    static async Task<long> Echo(HttpClient client, int size)
    {
        using HttpResponseMessage response = await client.PostAsync("/echo", new ByteArrayContent(new byte[size]));
        return (await response.Content.ReadAsByteArrayAsync()).Length;
    }

    static async Task<string> Stop()
    {
        await service!.StopAsync();
        await service.DisposeAsync();
        return string.Join('\n', facts.Distinct());
    }

    static X509Certificate2 MakeCertificate()
    {
        using var key = ECDsa.Create(ECCurve.NamedCurves.nistP256);
        using X509Certificate2 made = new CertificateRequest("CN=localhost", key, HashAlgorithmName.SHA256)
            .CreateSelfSigned(DateTimeOffset.UtcNow.AddDays(-1), DateTimeOffset.UtcNow.AddDays(1));
        // Windows cannot use a key for TLS that exists only in memory.
        return new X509Certificate2(made.Export(X509ContentType.Pfx));
    }
}
