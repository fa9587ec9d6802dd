// A character in Unity's axes, with +Z ahead, as a game might write it. It knows nothing of framewise.
using System;

/// <summary>The highest ground over a place, and how steep it is there, in radians.</summary>
public delegate double Terrain(double x, double z, out double steepness);

public sealed class Character
{
    private const double WalkSpeed = 1.5;
    private const double RunSpeed = 4.5;
    private const double SprintSpeed = 7;
    /// <summary>The share of its speed that it has when it backs away.</summary>
    private const double Backwards = 0.6;
    private const double JumpHeight = 1.1;
    private const double Gravity = 18;
    private const double MaxFallSpeed = 45;
    private const double StepHeight = 0.35;
    private const double MaxSlope = 0.75;

    private readonly Terrain terrain;
    private double rise;
    private bool isGrounded;

    public Character(Terrain terrain, double x, double y, double z)
    {
        this.terrain = terrain;
        X = x;
        Y = y;
        Z = z;
    }

    public double X { get; private set; }
    public double Y { get; private set; }
    public double Z { get; private set; }

    public void Move(double right, double forward, bool walks, bool sprints, double seconds)
    {
        double stride = (sprints ? SprintSpeed : walks ? WalkSpeed : RunSpeed) * (forward < 0 ? Backwards : 1) * seconds;
        double ground = terrain(X + right * stride, Z + forward * stride, out double steepness);
        if (ground > Y && (ground > Y + StepHeight || steepness > MaxSlope)) return;
        X += right * stride;
        Z += forward * stride;
    }

    public void Jump()
    {
        if (isGrounded) rise = Math.Sqrt(2 * Gravity * JumpHeight);
    }

    public void Fall(double seconds)
    {
        double before = rise;
        rise = Math.Max(rise - Gravity * seconds, -MaxFallSpeed);
        Y += (before + rise) / 2 * seconds;
        double ground = terrain(X, Z, out double _);
        isGrounded = Y <= ground;
        if (!isGrounded) return;
        Y = ground;
        rise = 0;
    }
}
