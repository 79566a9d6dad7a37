void vertex(inout Vertex v) {
    float phase = v.position.y * 16.0 + time * 5.0;
    v.position += v.normal * 0.035 * sin(phase);
    v.normal.y -= 0.5 * cos(phase) * length(v.normal.xz);
}
