# See docs/operating.md. First copy .env.example to .env, and choose a password.
name: canonry

x-lasting: &lasting
  restart: unless-stopped
  # Docker's default driver keeps every line for ever. This one rotates.
  logging:
    driver: local

services:
  canonry:
    <<: *lasting
    build:
      context: ..
      dockerfile: docker/Dockerfile
    depends_on:
      neo4j:
        condition: service_healthy
    env_file:
      - path: .env
        required: false
    environment:
      CANONRY_NEO4J_URI: bolt://neo4j:7687
      CANONRY_NEO4J_PASSWORD: ${CANONRY_NEO4J_PASSWORD:?Set it in docker/.env}
      # Where Docker puts its networks. That is safe while the port is published on loopback only.
      CANONRY_TRUSTED_PROXIES: ${CANONRY_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    ports:
      - 127.0.0.1:8000:8000
    networks: [front, back]
    volumes:
      - home:/data
      - cache:/cache
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    # As process 1 it would ignore a SIGTERM that came while it was starting.
    init: true
    # CANONRY_SHUTDOWN_SECONDS for requests, and up to 30 more for background work.
    stop_grace_period: 60s

  neo4j:
    <<: *lasting
    image: neo4j:5.26-community
    # The image makes a setting of every other NEO4J_ variable, and Neo4j refuses one that it does not know.
    environment:
      NEO4J_AUTH: neo4j/${CANONRY_NEO4J_PASSWORD:?Set it in docker/.env}
      NEO4J_PLUGINS: '["graph-data-science"]'
      NEO4J_dbms_security_procedures_unrestricted: gds.*
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
    # No port is published. The network is not `internal`, since the image may have to download GDS.
    networks: [back]
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      # HTTP is the last thing that Neo4j starts, and asking it needs no password and no second JVM.
      test: [CMD, wget, --quiet, --no-proxy, --output-document=/dev/null, "http://127.0.0.1:7474/"]
      interval: 10s
      timeout: 5s
      retries: 6
      start_period: 5m
    stop_grace_period: 2m

  proxy:
    <<: *lasting
    profiles: [https]
    image: caddy:2
    depends_on: [canonry]
    environment:
      CANONRY_PUBLIC_URL: ${CANONRY_PUBLIC_URL:-https://localhost}
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [front]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
      - proxy-config:/config

networks:
  front:
  back:

volumes:
  home:
  cache:
  neo4j-data:
  neo4j-logs:
  certificates:
  proxy-config:
