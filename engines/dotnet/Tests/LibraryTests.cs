using System;
using System.Text;
using Defilade;
using static Program;

internal static class LibraryTests
{
    private static readonly Point West = new Point(0.5, 1.5), East = new Point(12.5, 1.5);

    private static World Rooms() => World.FromBytes(Encoding.UTF8.GetBytes("......#......\n.............\n......#......"), "rooms.txt");

    public static void EveryStructHasItsFieldsWhereTheLibraryPutsThem()
    {
        using World world = Rooms();
        var chokes = new Choke[2];
        var regions = new Region[2];
        var heard = new Heard[2];
        Expect(world.Chokes(chokes) == 1 && world.Regions(regions) == 2 && world.Regions(default) == 2, "two rooms");
        Expect((chokes[0].Position.X, chokes[0].Width, chokes[0].IsCritical) == (6.5, 1, true), "their choke");
        Expect(chokes[0].Region + chokes[0].OtherRegion == regions[0].Id + regions[1].Id && regions[1].Area >= 18, "its regions");
        Expect(world.Hear(West, 5, new[] { East, new Point(3.5, 1.5) }, heard) == 1 && (heard[0].Listener, heard[0].Distance) == (1, 3), "the near one hears");
        Expect((BakeOptions.Default.Wade, BakeOptions.Default.Jump, AgentOptions.Default.Acceleration) == (1, 0, 10), "the defaults");

        world.AddDoor(new Point(3.5, 0), new Point(3.5, 3));
        uint door = world.AddDoor(new Point(6.5, 1), new Point(6.5, 2));
        world.SetDoor(door, DoorState.Shut);
        using var crowd = new Crowd(world);
        using var filter = new Filter();
        filter.SetDoors(true);
        crowd.Add(East);
        uint id = crowd.Add(West);
        crowd.SetFilter(id, filter);
        crowd.GoTo(id, East);
        crowd.Step(5);
        var agents = new Agent[2];
        Expect(crowd.Agents(agents) == 2 && (agents[1].Id, agents[1].State, agents[1].Door, agents[0].Door) == (id, AgentState.Waiting, door, null), "it waits at the door");
    }

    public static void AFailureHasItsCauseAndAFreedWorldIsRefused()
    {
        World world = Rooms();
        Expect(Thrown(() => world.Sees(new Point(-9, 0), East)).Message.Contains("outside the level"), "the cause");
        Expect(Thrown(() => World.Open("nö.obj")) is DefiladeException { Status: Status.BadFile } error && error.Message.Contains("nö.obj"), "the file");
        world.Dispose();
        Expect(Thrown(() => world.Sees(West, East)) is ObjectDisposedException, "no use after free");
    }

    public static void AFrameMakesNoGarbage()
    {
        using World house = World.Open("samples/house.obj");
        using World world = World.FromBytes(house.ToBytes(), "house.dfl");
        using var crowd = new Crowd(world);
        using var route = new Route();
        Point start = new Point(-1, 0, 2), goal = new Point(-1, 3, 2);
        uint id = crowd.Add(start);
        ulong cart = world.AddObstacle(new Point(10, 0, 7), 1, 1);
        Span<Point> points = stackalloc Point[256];
        Span<Agent> agents = stackalloc Agent[1];
        long before = 0;
        for (int frame = 0; frame < 400; frame++)
        {
            before = frame == 2 ? GC.GetAllocatedBytesForCurrentThread() : before;
            crowd.GoTo(id, world.Snap(goal, 0.3f).Value);
            crowd.Step(0.05f);
            crowd.Agents(agents);
            world.MoveObstacle(cart, new Point(10, 0, 7), frame);
            Expect(world.Path(start, goal, 0.3f, route) && route.Positions(points) > 2 && world.Holds(route), "a way upstairs");
            Expect(!world.Sees(start, goal) && world.TakeCover(start, points[..1], 0.3f) != null, "sight and cover");
        }
        Expect(GC.GetAllocatedBytesForCurrentThread() == before, "no garbage");
        Expect(agents[0].State == AgentState.Arrived && agents[0].Position.Y > 2.9, "the agent is upstairs");
    }

    public static void ADrawingIsALevel()
    {
        using var drawing = new Drawing(new Point(0, 0), new Point(160, 80), 16);
        drawing.Add(new double[] { 64, 0, 80, 0, 80, 80, 64, 80 }, blocksSight: false);
        using World world = World.FromDrawing(drawing);
        using var route = new Route();
        Expect(world.Sees(new Point(8, 8), new Point(150, 8)) && !world.Path(new Point(8, 8), new Point(150, 8), 0, route), "a pit");
    }

    private static Exception Thrown(Action action)
    {
        try
        {
            action();
        }
        catch (Exception error)
        {
            return error;
        }
        throw new InvalidOperationException("it should fail");
    }
}
