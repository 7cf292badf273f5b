# Put CLUB_HOST, SECRET_KEY, POSTGRES_PASSWORD and EMAIL_URL in a file named .env beside this one.
# Any other setting of the club's goes there too, such as CARDCLUB_MAIL_FROM or CARDCLUB_SIGNUP.
# Put each value in single quotes, as in EMAIL_URL='smtp+tls://…': without them Compose drops a $
# and the word after it. Make POSTGRES_PASSWORD of letters and digits, as it goes into an address.
name: cardclub

x-club: &club
  build: ../..
  read_only: true
  healthcheck:
    disable: true
  restart: unless-stopped
  env_file: .env
  environment:
    CARDCLUB_URL: https://${CLUB_HOST:?the club's domain name}
    SECRET_KEY: ${SECRET_KEY:?make one with openssl rand -hex 32}
    DATABASE_URL: postgres://cardclub:${POSTGRES_PASSWORD:?make one with openssl rand -hex 16}@postgres/cardclub
    REDIS_URL: redis://valkey
  depends_on:
    upgrade:
      condition: service_completed_successfully
    valkey:
      condition: service_started

services:
  upgrade:
    <<: *club
    command: [upgrade]
    restart: "no"
    volumes: ["backups:/data"]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *club
    command: [web]
    # The image's own check, which asks the web process.
    healthcheck:
      interval: 30s
    deploy:
      replicas: 2

  worker:
    <<: *club
    command: [worker]
    volumes: ["backups:/data"]
    deploy:
      replicas: 2

  beat:
    <<: *club
    command: [beat]

  postgres:
    image: docker.io/library/postgres:17
    restart: unless-stopped
    # Failed statements and their rows would put face-down cards in the log.
    command: [postgres, -c, log_min_error_statement=panic, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: cardclub
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cardclub]
      interval: 2s
      retries: 30

  valkey:
    image: docker.io/valkey/valkey:9
    restart: unless-stopped
    command: [valkey-server, --save, ""]

  proxy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    environment:
      CLUB_HOST: ${CLUB_HOST}
      CLUB_WEB: web:8000
    ports: ["80:80", "443:443"]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]

volumes:
  backups:
  caddy:
  postgres:
