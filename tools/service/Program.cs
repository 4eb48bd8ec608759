// An ASP.NET service that puts itself under load, for tools/bench to trace.
// usage: service REQUESTS
using System.Collections.Concurrent;

const int Clients = 16;
int requestsLeft = int.Parse(args[0]);

WebApplicationBuilder builder = WebApplication.CreateBuilder();
builder.Logging.ClearProviders();
builder.WebHost.UseUrls("http://127.0.0.1:0");
await using WebApplication app = builder.Build();

var orders = new ConcurrentDictionary<int, Order>();
app.MapPut("/orders/{id:int}", (int id, Order order) => orders[id] = order);
app.MapGet("/orders", () => orders.Values.OrderBy(order => order.Customer).Take(20));
app.MapGet("/orders/{id:int}", (int id) =>
{
    try
    {
        return Results.Ok(orders[id]);
    }
    catch (KeyNotFoundException)
    {
        return Results.NotFound();
    }
});
await app.StartAsync();

using var client = new HttpClient(new SocketsHttpHandler { UseProxy = false }) { BaseAddress = new Uri(app.Urls.Single()) };
await Task.WhenAll(Enumerable.Range(0, Clients).Select(_ => Task.Run(SendRequests)));
await app.StopAsync();

async Task SendRequests()
{
    for (int number; (number = Interlocked.Decrement(ref requestsLeft)) >= 0;)
    {
        string path = $"/orders/{number / 4 % 500}";
        using HttpResponseMessage response = await ((number % 4) switch
        {
            3 => client.PutAsJsonAsync(path, new Order($"customer {number}", [.. Enumerable.Range(number, 20)])),
            2 => client.GetAsync("/orders"),
            _ => client.GetAsync(number % 64 == 0 ? "/orders/1000" : path),
        });
    }
}

internal sealed record Order(string Customer, int[] Items);
