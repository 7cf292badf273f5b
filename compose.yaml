# The whole club: `docker compose up --detach`. See docs/operators/container.md.
name: cardclub

services:
  club:
    build: .
    image: cardclub
    # Built from this checkout at every `up`, so that an update takes effect.
    pull_policy: build
    restart: unless-stopped
    read_only: true
    ports:
      - "8000:8000"
      # For a club at your own domain:
      # - "80:8080"
      # - "443:8443"
    volumes: ["cardclub:/data"]
    # Settings go in a file named .env beside this one, as in CARDCLUB_SETUP_CODE='a few words'.
    env_file:
      - path: .env
        required: false

volumes:
  cardclub:
    # The name that `docker run -v cardclub:/data` uses, so that both open the same club.
    name: cardclub
