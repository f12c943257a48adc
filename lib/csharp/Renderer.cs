// Drawing a picture in software.
using System;
using System.Runtime.InteropServices;

namespace Bpt
{
    public sealed unsafe partial class Renderer
    {
        /// <summary>
        /// Draws the view's picture as RGBA, top row first. The exposure is in stops.
        /// </summary>
        public void Render(Scene scene, in View view, Span<byte> rgba, double exposure = 0)
        {
            var ownView = view;
            using (var held = Hold(this, "renderer", true))
            using (var sceneHeld = Hold(scene, nameof(scene), true))
            fixed (byte* pixels = &MemoryMarshal.GetReference(rgba))
            {
                var image = Image.Default;
                image.Channels = 4;
                image.Exposure = exposure;
                image.Capacity = (ulong)rgba.Length;
                image.Pixels = (IntPtr)pixels;
                BptException.Check(Native.bpt_render(held.Pointer, sceneHeld.Pointer, &ownView,
                    &image));
            }
        }
    }
}
