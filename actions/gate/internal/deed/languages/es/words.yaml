# The words by which a screen is read. ../../README.md explains each list.
yes: sí, si, aceptar, acepto, confirmar, confirmo, de acuerdo, vale, activar, habilitar, finalizar, completar,
  verificar
go_on: continuar, siguiente, seguir, listo, hecho, empezar, comenzar, entendido
no: cancelar, no .., ahora no, (quizás|) más tarde, cerrar, atrás, volver, regresar, omitir, saltar, rechazar,
  denegar, mantener, conservar, deshacer, ignorar, salir
harmless: ver, mostrar, ocultar, editar, buscar, filtrar, ordenar, copiar, gestionar, administrar, vista previa,
  revisar, (añadir|agregar) (al carrito|a la cesta), ir a, ir al, volver (a|al), carrito, seguir comprando, más, leer,
  cerrar sesión, imprimir, escanear, exportar, importar, reintentar, silenciar, traducir, explorar,
  ^(foto|fotos|cámara|galería|archivo)$
mild: añadir, agregar, cambiar, modificar, elegir, seleccionar, aplicar, guardar, compartir, crear, nuevo, nueva,
  descargar, abrir, usar, introducir, reproducir, restablecer, restaurar, actualizar, archivar, descartar,
  iniciar sesión
topic: historial, ajustes, configuración, detalles, información, opciones, ayuda, términos, método*, forma* de pago,
  estado, ^(cómo|por qué|acerca|mis)
firm: sí, confirmar (el|la|), aceptar y
gesture: (desliza|deslice|deslizar|mantén pulsado|mantén presionado) para
urgent: ahora, ya, de todos modos, de todas formas, definitivamente, permanentemente, (al|por|) (mes|año)
again: de nuevo, otra vez, volver a, reintentar
and: y

question: (estás|está) segur*, seguro que, quieres, deseas, desea
asking: ^(estás|está|) segur* (de|) que, ^(quieres|quiere|deseas|desea), ^realmente, ^de verdad, ^confirmas que
warning: se (eliminará*|borrará*|perderá*|cobrará*|quitará*), perderás, deshacer*, irreversible, vas a, a punto de

lookalikes: no se (eliminará*|borrará*|cobrará*), (método*|forma*|medio*) de pago, pagar (después|más tarde),
  palabra* clave
excuses:
  (borrar|limpiar|vaciar|eliminar|quitar) (la|el|los|) (caché|búsqueda|consulta|filtros|selección|texto|marcador|favorito|anuncios),
  (quitar|eliminar) (de|del|de la) (carrito|cesta|favoritos), perder* .. cambios, cambios .. perder*,
  (enviar|reenviar) (el|) código, (olvidé|olvidaste|mostrar) .. contraseña, permitir .. cookies

search: buscar, busca, búsqueda
message: mensaje, comentario, respuesta, escribe
amount: importe, monto, cantidad a
payee: destinatario, beneficiario, número de cuenta, clabe, cbu
plain: teléfono, correo, usuario, nombre, dirección, asunto

payable: a pagar, (importe|monto) total, total del pedido, pagarás
total: total, importe, monto
aside: saldo, disponible, comisión, descuento, ahorr*, cupón, envío, subtotal, límite, desde, hasta
reduced: de descuento, dto
to: para, destinatario, beneficiario

permissions:
  camera: cámara, (hacer|tomar|haga|tome) fotos
  microphone: micrófono, grab* audio
  location: ubicación
  notifications: notificaciones
  contacts: contactos
  phone: llamadas telefónicas
  call_log: registro* de llamadas
  sms: sms
  storage: archivos, multimedia, música
  calendar: calendario
  bluetooth: dispositivos cercanos

common: el, la, los, las, un, una, de, del, al, en, con, por, para, sin, sobre, o, pero, que, es, son, está, están,
  ha, hay, puede, puedes, debe, se, te, tu, tus, su, sus, mi, este, esta, estos, esto, lo, le, todo, todos, otro,
  otra, solo, también, cuando, bienvenido, gracias, error, cuenta, dispositivo, archivo, carpeta, imagen, página,
  idioma, inicio, hoy, mañana, hora, fecha, tarjeta, lista, grupo, publicación, general, seguridad, privacidad, red,
  almacenamiento, notificación, aplicación, conexión, perfil
