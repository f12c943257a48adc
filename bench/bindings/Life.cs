// What life.c does, through C#.
using System;
using System.Diagnostics;
using Bpt;

static class Life
{
    const int Frames = 200;

    static void Main()
    {
        var host = Host.Default;
        host.Threads = 1;
        host.MaxLanes = 8;
        using (var config = Config.Create(host))
        using (var universe = Universe.Create(config, host))
        using (var scene = Scene.Create(host))
        {
            var watch = Stopwatch.StartNew();
            universe.Run(Milestone.FinalWell);
            var life = watch.Elapsed.TotalMilliseconds;

            scene.Capture(universe);
            var view = View.Default;
            view.PointBudget = 30000;
            var buffers = new FrameBuffers();
            var best = double.MaxValue;
            for (var i = 0; i < Frames; i++)
            {
                watch.Restart();
                scene.Emit(view, buffers);
                best = Math.Min(best, watch.Elapsed.TotalMilliseconds);
            }
            Console.WriteLine(
                FormattableString.Invariant($"{universe.Digest():x16} {buffers.Points.Length} {life} {best}"));
        }
    }
}
