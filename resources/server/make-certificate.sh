#!/bin/sh
# make-certificate.sh HOST: a private authority, and from it a certificate for the name or address that desks will use.
set -eu
host=${1:?Give the host name or IPv4 address of the server}
case $host in *[!0-9.]*) name=DNS:$host ;; *) name=IP:$host ;; esac

mkdir tls
cd tls
request='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 3650'
$request -subj '/CN=Changgu authority' -keyout ca.key -out ca.crt
$request -subj "/CN=$host" -CA ca.crt -CAkey ca.key -keyout server.key -out server.crt \
  -addext "subjectAltName=$name" -addext basicConstraints=CA:FALSE
# With its key gone, the authority can never vouch for anything else.
rm ca.key
# The user that both images run as.
chown 999 server.key
