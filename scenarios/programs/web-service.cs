using System.Net;
using System.Net.Security;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using Microsoft.AspNetCore.Server.Kestrel.Core;

/// <summary>An ASP.NET Core service, and a client that calls it on the loopback address.</summary>
static class WebService
{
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
        return new { plainPort, securePort };
    }

    static async Task Answer(HttpContext context)
    {
        await Task.Yield();
        if (context.Request.Path == "/fail")
            throw new InvalidOperationException("The order cannot be served.");
        if (context.Request.Path == "/echo")
            await context.Request.Body.CopyToAsync(context.Response.Body);
        else
            context.Response.StatusCode = StatusCodes.Status404NotFound;
    }

    /// <summary>One connection, on which go the echoes, a request for a missing page, and one that throws.</summary>
    static async Task<object> Call(string scheme, int httpVersion, int echoes)
    {
        using var client = new HttpClient(new SocketsHttpHandler
        {
            UseProxy = false,
            MaxConnectionsPerServer = 1,
            SslOptions = new SslClientAuthenticationOptions { RemoteCertificateValidationCallback = (_, shown, _, _) => certificate!.Equals(shown) },
        })
        {
            BaseAddress = new Uri($"{scheme}://localhost:{(scheme == "https" ? securePort : plainPort)}"),
            DefaultRequestVersion = httpVersion == 2 ? HttpVersion.Version20 : HttpVersion.Version11,
            DefaultVersionPolicy = HttpVersionPolicy.RequestVersionExact,
        };
        using HttpResponseMessage missing = await client.GetAsync("/missing");
        long[] echoed = await Task.WhenAll(Enumerable.Range(1, echoes).Select(number => Echo(client, number * 1000)));
        using HttpResponseMessage failed = await client.GetAsync("/fail");
        return new { bytes = echoed.Sum(), missing = (int)missing.StatusCode, failed = (int)failed.StatusCode };
    }

    static async Task<long> Echo(HttpClient client, int size)
    {
        using HttpResponseMessage response = await client.PostAsync("/echo", new ByteArrayContent(new byte[size]));
        return (await response.Content.ReadAsByteArrayAsync()).Length;
    }

    static async Task Stop()
    {
        await service!.StopAsync();
        await service.DisposeAsync();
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
