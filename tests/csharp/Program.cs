// Tries the C# binding. check_csharp.py runs each check by name, under Mono and under .NET.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Threading;
using Bpt;

static class Program
{
    static void Main(string[] arguments)
    {
        var check = typeof(Program).GetMethod(arguments[0],
            BindingFlags.Static | BindingFlags.Public);
        check.Invoke(null, arguments.Skip(1).ToArray<object>());
    }

    static void Expect(bool truth, string what)
    {
        if (!truth) throw new Exception($"expected that {what}");
    }

    static T Throws<T>(Action action) where T : Exception
    {
        try { action(); }
        catch (T thrown) { return thrown; }
        throw new Exception($"expected a {typeof(T).Name}");
    }

    static Universe Small(Milestone until)
    {
        var universe = Universe.Create("seed=7", "model_level=4");
        universe.Run(until);
        return universe;
    }

    static void Save<T>(string folder, string name, ReadOnlySpan<T> items) where T : struct
    {
        File.WriteAllBytes(Path.Combine(folder, name), MemoryMarshal.AsBytes(items).ToArray());
    }

    public static void Life()
    {
        using (var universe = Universe.Create("seed=18446744073709551615", "level=28"))
        {
            universe.Run(Milestone.Returned);
            Console.WriteLine($"{universe.Digest():x16} {universe.Stats().Kinds[(int)Kind.M]}");
        }
    }

    public static void SaveFrame(string folder)
    {
        using (var universe = Small(Milestone.FinalWell))
        using (var scene = Scene.Create())
        {
            scene.Capture(universe);
            var view = View.Default;
            view.ColourBy = ColourBy.Kind;
            view.Comoving = true;
            view.Seconds = 2.5;
            var buffers = new FrameBuffers(withSources: true);
            scene.Emit(view, buffers);
            Save(folder, "points", buffers.Points);
            Save(folder, "sources", buffers.Sources);
            Save(folder, "sprites", buffers.Sprites);
            Save(folder, "line_vertices", buffers.LineVertices);
        }
    }

    static string Folded(string name) => name.Replace("_", "").ToLowerInvariant();

    public static unsafe void Layouts()
    {
        var types = typeof(Universe).Assembly.GetTypes().Where(type =>
            type.IsValueType && !type.IsNested).ToDictionary(type => Folded(type.Name));
        const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
        uint index = 0;
        for (Record* record; (record = Native.bpt_record_at(index)) != null; index++)
        {
            var type = types[Folded(record->Name)];
            Expect(Marshal.SizeOf(type) == record->Bytes, $"{type} has C's size");
            for (uint i = 0; i < record->FieldCount; i++)
            {
                var field = *Native.bpt_record_field(record, i);
                var name = Folded(field.Name);
                var member = type.GetFields(all).First(each =>
                    Folded(each.Name) == name || Folded(each.Name) == name + "value");
                Expect((long)Marshal.OffsetOf(type, member.Name) == field.Offset,
                    $"{type}.{name} has C's offset");
            }
        }
        Expect(index > 30, "there are records");
    }

    public static void NoGarbage()
    {
        using (var universe = Small(Milestone.Spacetime))
        using (var scene = Scene.Create())
        {
            var buffers = new FrameBuffers(withSources: true);
            var view = View.Default;
            var camera = Camera.Default;
            var skin = new byte[4 * 512 * 512];
            long before = 0;
            for (var frame = 0; frame < 60; frame++)
            {
                if (frame == 10) before = GC.GetAllocatedBytesForCurrentThread();
                universe.Step(1);
                scene.Capture(universe);
                camera.Aim(scene, 0.01, ref view);
                scene.Emit(view, buffers);
                scene.PaintSkin(skin, skin.Length / 4);
            }
            var garbage = GC.GetAllocatedBytesForCurrentThread() - before;
            Expect(garbage == 0, $"fifty frames allocate nothing, not {garbage} bytes");
            Expect(buffers.Points.Length > 1000, "they have points");
            GC.KeepAlive(new byte[100]);
            Expect(GC.GetAllocatedBytesForCurrentThread() > before, "the count sees garbage");
        }
    }

    public static void Playing()
    {
        var options = PlayerOptions.Default;
        options.Background = false;
        using (var universe = Small(Milestone.Spacetime))
        {
            var player = Player.Create(universe, options);
            var scene = player.Scene;
            var buffers = new FrameBuffers();
            var view = View.Default;
            var cues = new Cue[64];
            long before = 0;
            for (var frame = 0; frame < 60; frame++)
            {
                if (frame == 10) before = GC.GetAllocatedBytesForCurrentThread();
                player.Update(0.1, ref view);
                Expect(scene.Emit(view, buffers).Tick == (uint)player.Playback().Time,
                    "its scene follows it");
                player.TakeCues(view, cues);
            }
            Expect(GC.GetAllocatedBytesForCurrentThread() == before, "playing allocates nothing");
            using (var played = player.CloneUniverse())
            {
                Expect(played.Tick() > universe.Tick(), "it has played");
                universe.Step(played.Tick() - universe.Tick());
                Expect(played.Digest() == universe.Digest(), "playing is stepping");
            }
            player.Dispose();
            Throws<ObjectDisposedException>(() => scene.Stats());
        }
    }

    public static void SavePicture(string folder)
    {
        using (var universe = Small(Milestone.Spacetime))
        using (var scene = Scene.Create())
        using (var renderer = Renderer.Create())
        {
            var view = View.Default;
            var camera = Camera.Default;
            camera.Width = 96;
            camera.Height = 64;
            scene.Capture(universe);
            camera.Aim(scene, 0, ref view);
            view.PointBudget = Library.RenderPointBudget(scene, 96, 64);
            var rgba = new byte[4 * 96 * 64];
            renderer.Render(scene, view, rgba);
            Save<byte>(folder, "rgba", rgba);
            Throws<BptException>(() => renderer.Render(scene, view, new byte[99]));
        }
    }

    public static void Steering()
    {
        using (var universe = Small(Milestone.Spacetime))
        {
            var gas = new Command { Tick = universe.Tick(), Kind = CommandKind.AddGas, Mass = 40,
                Radius = 3 };
            universe.Submit(new[] { gas });
            universe.Step(4);
            Expect(Math.Abs(universe.Ledger().Added - 40) < 1e-6, "the gas is in the ledger");

            var digest = universe.Digest();
            var bodies = universe.Bodies();
            universe.SetBodies(bodies);
            using (var copy = Universe.FromSnapshot(universe.Snapshot()))
                Expect(copy.Digest() == digest, "a round trip changes nothing");
            using (var config = universe.Config()) Expect(config.Get("seed") == "7",
                "it has its seed");

            var places = new Cartesian[bodies.Length];
            universe.Cartesian<Body>(bodies, places);
            var height = -universe.Scale().TubeRadius * Math.Sin(2 * Math.PI * bodies[9].Tube);
            Expect(Math.Abs(places[9].Y - height) < 1e-9, "a body lies on the torus");
            Expect(Config.Parameters().Any(each => each.Name == "level"), "level is a parameter");
        }
    }

    public static void BadInput()
    {
        var misspelt = Throws<BptException>(() => Universe.Create("levle=3"));
        Expect(misspelt.Status == Status.ErrorArgument && misspelt.Message.Contains("level"),
            "it names level");
        Throws<ArgumentException>(() => Universe.Create("level=3\0junk"));
        var universe = Small(Milestone.Spacetime);
        var scene = Scene.Create();
        scene.Capture(universe);
        Throws<ArgumentException>(() => universe.Density(new float[15], 4, 4));
        Throws<ArgumentException>(() => universe.Paint(new byte[16], 1u << 31, 1u << 31));
        Throws<ArgumentException>(() => scene.Mesh(8, 4, new Vertex[45], new uint[191]));
        Throws<ArgumentNullException>(() => scene.Capture(null));
        Throws<IndexOutOfRangeException>(() => Console.Write(universe.Stats().Kinds[99]));
        Expect(Throws<BptException>(() => scene.Room(new View())).Message.Contains("view.size"),
            "it names the view");
        universe.Dispose();
        universe.Dispose();
        Throws<ObjectDisposedException>(() => universe.Step(1));
        Throws<ObjectDisposedException>(() => scene.Capture(universe));
        Expect(scene.Stats().Bodies > 0, "a scene outlives its universe");
    }

    public static void Threads()
    {
        using (var shared = Small(Milestone.PhysicalNova))
        using (var alone = shared.Clone())
        {
            var threads = Enumerable.Range(0, 3).Select(_ => new Thread(() =>
            {
                for (var i = 0; i < 20; i++)
                {
                    shared.Step(1);
                    shared.Bodies();
                }
            })).ToList();
            threads.ForEach(thread => thread.Start());
            threads.ForEach(thread => thread.Join());
            alone.Step(60);
            Expect(shared.Digest() == alone.Digest(), "threads take turns");
        }
    }
}
